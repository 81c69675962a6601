// Lets one of a browser's tabs act on news that they all hear. It uses a transaction, since Web Locks
// need HTTPS and two tabs can both win a race for localStorage.
const STORE = "claims";
const KEPT = 50;

// Resolves to whether no tab has claimed this before. A browser that stores nothing always says yes.
export function isFirstToClaim(news) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("gamenight-tabs");
    opening.onerror = reject;
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => {
      const claims = opening.result.transaction(STORE, "readwrite").objectStore(STORE);
      claims.transaction.onabort = reject;
      claims.get("latest").onsuccess = ({ target: { result: latest = [] } }) => {
        const isFirst = !latest.includes(news);
        if (isFirst) claims.put([...latest, news].slice(-KEPT), "latest");
        resolve(isFirst);
      };
      opening.result.close(); // once the transaction is done
    };
  }).catch(() => true);
}
