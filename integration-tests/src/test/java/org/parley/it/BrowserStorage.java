package org.parley.it;

/** All that a browser has stored for the page's origin, as JSON. The browser must show a file of that origin, not the page. */
final class BrowserStorage {
    private static final String OPEN = """
            const done = request => new Promise((resolve, reject) => {
              request.onsuccess = request.oncomplete = () => resolve(request.result);
              request.onerror = () => reject(request.error);
            });
            const open = (name, version, stores) => {
              const request = indexedDB.open(name, version);
              request.onupgradeneeded = () => stores.forEach(store => request.result.createObjectStore(store));
              return done(request);
            };
            """;

    private BrowserStorage() {}

    static String read(Browser browser) {
        return (String) browser.driver.executeScript(OPEN + """
                return (async () => {
                  const databases = [];
                  for (const {name, version} of await indexedDB.databases()) {
                    const database = await open(name, version, []);
                    const stores = {};
                    for (const store of database.objectStoreNames) {
                      const all = database.transaction(store).objectStore(store);
                      const [keys, values] = await Promise.all([done(all.getAllKeys()), done(all.getAll())]);
                      stores[store] = keys.map((key, i) => ArrayBuffer.isView(values[i])
                          ? {key, type: values[i].constructor.name, base64: btoa(Array.from(values[i], byte => String.fromCharCode(byte & 255)).join(''))}
                          : {key, value: values[i]});
                    }
                    database.close();
                    databases.push({name, version, stores});
                  }
                  return JSON.stringify({databases, localStorage: {...localStorage}});
                })();""");
    }

    static void write(Browser browser, String json) {
        browser.driver.executeScript(OPEN + """
                const stored = JSON.parse(arguments[0]);
                Object.assign(localStorage, stored.localStorage);
                return (async () => {
                  for (const {name, version, stores} of stored.databases) {
                    const database = await open(name, version, Object.keys(stores));
                    for (const [store, records] of Object.entries(stores)) {
                      const transaction = database.transaction(store, 'readwrite');
                      for (const {key, type, base64, value} of records) {
                        transaction.objectStore(store).put(type ? globalThis[type].from(atob(base64), each => each.charCodeAt(0)) : value, key);
                      }
                      await done(transaction);
                    }
                    database.close();
                  }
                })();""", json);
    }
}
