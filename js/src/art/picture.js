/** Fitting a player's own picture to a card back, a felt or an avatar. */

/**
 * The largest centred part of a picture that has the shape of a `width` by `height` box.
 * @param {{width: number, height: number}} picture
 * @param {number} width
 * @param {number} height
 */
export function coverCrop(picture, width, height) {
  const scale = Math.min(picture.width / width, picture.height / height);
  return {
    x: (picture.width - width * scale) / 2,
    y: (picture.height - height * scale) / 2,
    width: width * scale,
    height: height * scale,
  };
}

/**
 * Fill a box with a picture, cropped and never stretched.
 * @param {CanvasRenderingContext2D} ctx
 * @param {ImageBitmap} image
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 */
export function drawCovering(ctx, image, x, y, width, height) {
  const crop = coverCrop(image, width, height);
  ctx.imageSmoothingQuality = "high";
  ctx.drawImage(image, crop.x, crop.y, crop.width, crop.height, x, y, width, height);
}
