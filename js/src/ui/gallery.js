/** A picture from the device, shrunk here so that neither its size nor its metadata travels. */

const LARGEST_FILE = 40_000_000;
const LONGEST_SIDES = { background: 1920, card_back: 720, avatars: 256 };

/** @typedef {keyof typeof LONGEST_SIDES} Use */

/**
 * @param {File} file
 * @param {Use} use
 * @returns {Promise<ArrayBuffer>} rejects with a message for the player
 */
export async function shrink(file, use) {
  if (file.size > LARGEST_FILE) throw new Error("That file is over 40 MB. Choose a smaller one.");
  const image = await createImageBitmap(file).catch(() => {
    throw new Error("That file is not a picture that can be read: try JPEG or PNG.");
  });
  const scale = Math.min(1, LONGEST_SIDES[use] / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const canvas = new OffscreenCanvas(width, height);
  const ctx = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  ctx.fillStyle = "#fff"; // JPEG has no transparency
  ctx.fillRect(0, 0, width, height);
  ctx.imageSmoothingQuality = "high";
  ctx.drawImage(image, 0, 0, width, height);
  image.close();
  return (await canvas.convertToBlob({ type: "image/jpeg", quality: 0.9 })).arrayBuffer();
}
