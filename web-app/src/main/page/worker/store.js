// Blobs by their path, in one object store. A folder is the start of some paths.

/** @type {Promise<IDBDatabase> | undefined} */
let database;
let release = () => {};

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open('parley', 1);
  request.onupgradeneeded = () => request.result.createObjectStore('blobs');
  const opened = await result(request);
  opened.onclose = () => (database = undefined);
  return opened;
}

/**
 * @param {IDBTransactionMode} mode
 * @param {boolean} [durable]
 */
async function blobs(mode, durable = true) {
  database ??= open();
  return (await database)
    .transaction('blobs', mode, { durability: durable ? 'strict' : 'relaxed' })
    .objectStore('blobs');
}

/** @param {IDBObjectStore} store */
function committed({ transaction }) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(undefined);
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * The paths within a folder: "0" follows "/".
 * @param {string} folder
 */
const within = (folder) => IDBKeyRange.bound(`${folder}/`, `${folder}0`, false, true);

/** @param {string} path */
export const read = async (path) => result((await blobs('readonly')).get(path));

/** @param {string} path */
export async function exists(path) {
  const store = await blobs('readonly');
  const found = await Promise.all([path, within(path)].map((keys) => result(store.getKey(keys))));
  return found.some((key) => key !== undefined);
}

/**
 * @param {string} path
 * @param {Int8Array} content
 * @param {boolean} durable
 */
export async function write(path, content, durable) {
  const store = await blobs('readwrite', durable);
  store.put(content, path);
  await committed(store);
}

/** @param {string} folder */
export async function list(folder) {
  const paths = await result((await blobs('readonly')).getAllKeys(within(folder)));
  return [
    ...new Set(
      paths.map(
        (path) =>
          String(path)
            .slice(folder.length + 1)
            .split('/')[0],
      ),
    ),
  ];
}

/**
 * @param {string} from
 * @param {string} to
 */
export async function move(from, to) {
  const store = await blobs('readwrite');
  for (const keys of [from, within(from)]) {
    const [paths, contents] = await Promise.all([result(store.getAllKeys(keys)), result(store.getAll(keys))]);
    paths.forEach((path, index) => store.add(contents[index], to + String(path).slice(from.length)));
    store.delete(keys);
  }
  await committed(store);
}

/** @param {string} path */
export async function remove(path) {
  const store = await blobs('readwrite');
  store.delete(path);
  store.delete(within(path));
  await committed(store);
}

/** Waits until no other tab holds the lock. A tab that closes gives it up. */
export function lock() {
  return new Promise((acquired, reject) => {
    navigator.locks
      .request('parley', () => {
        acquired(undefined);
        return new Promise((released) => (release = () => released(undefined)));
      })
      .catch(reject);
  });
}

export async function unlock() {
  release();
}
