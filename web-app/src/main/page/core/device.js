/**
 * Hands the user a file.
 * @param {string} name
 * @param {string} type
 * @param {string} content
 */
export function saveFile(name, type, content) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  // Safari asks its user first, and fetches the file only then.
  setTimeout(() => URL.revokeObjectURL(link.href), 5 * 60_000);
}

/** Asks the browser not to clear the account when it runs short of room. It may say no. */
export const askToPersist = () => void navigator.storage?.persist?.();
