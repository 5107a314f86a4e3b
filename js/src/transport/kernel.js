/** Telling a kernel that is out of reach from one that is lost for good. */

/**
 * @typedef {object} Kernel what is used here of Jupyter's connection to one
 * @property {string} id
 * @property {{baseUrl: string}} serverSettings
 * @property {(request: object) => Promise<{content: {comms: object}}>} requestCommInfo
 */

/**
 * The server no longer has this kernel.
 * @param {Kernel} kernel
 */
export async function isUnknown({ serverSettings, id }) {
  const { status } = await fetch(`${serverSettings.baseUrl}api/kernels/${id}`);
  return status === 404 || status === 403;
}

/**
 * The notebook has no kernel, or one that does not know this table.
 * @param {Kernel | null | undefined} kernel undefined where the host does not tell
 * @param {string} id
 */
export async function lacks(kernel, id) {
  if (!kernel) return kernel === null;
  try {
    const { content } = await kernel.requestCommInfo({});
    return !(id in content.comms);
  } catch {
    return false;
  }
}
