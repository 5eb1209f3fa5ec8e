import { language } from './locale.js';

/** @type {Map<string, string>} */
const sentences = new Map();

/**
 * Fetches the apps' sentences in the user's language. Without them the page cannot even say what is wrong, so it  keeps trying.
 * @returns {Promise<void>}
 */
export async function loadWords() {
  const code = language(navigator.languages);
  const response = await fetch(code === 'en' ? 'words.properties' : `words_${code}.properties`).catch(() => undefined);
  if (!response?.ok) {
    await new Promise((resolve) => setTimeout(resolve, 2000));
    return loadWords();
  }
  for (const [, key, sentence] of (await response.text()).matchAll(/^([\w.-]+)=(.*)$/gm)) {
    sentences.set(key, sentence);
  }
  document.documentElement.lang = code;
}

/**
 * @param {string} key
 * @param {...(string | number)} values fill its `%s` places in order
 */
export function tr(key, ...values) {
  const sentence = sentences.get(key);
  if (sentence === undefined) {
    throw new Error(`No sentence for ${key}`);
  }
  return sentence.replace(/%s/g, () => String(values.shift()));
}
