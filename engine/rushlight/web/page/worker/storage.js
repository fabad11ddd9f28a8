// Saves in IndexedDB. A save is only ever appended to, so each write is a record of its own, keyed
// by the save's name and the offset. A command then costs the same however long the run is.

const PIECES = "pieces";
const PATIENCE = 8000;

/** The save's name, where the write starts, and its bytes as Latin-1.
 * @typedef {[string, number, string]} Write */
/** @typedef {{name: string, offset: number, data: string, written: number}} Piece */

export class Storage {
  /** @type {Map<string, number>} */
  #sizes = new Map();
  #database;

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
  }

  /** @param {string} id */
  static async open(id) {
    const request = indexedDB.open(`rushlight/${id}`);
    request.onupgradeneeded = () => {
      request.result.createObjectStore(PIECES, { keyPath: ["name", "offset"] });
    };
    const tooLong = new Promise((_, reject) => setTimeout(reject, PATIENCE));
    return new Storage(await Promise.race([finished(request), tooLong]));
  }

  /** Each save, with when it was last written. */
  async load() {
    /** @type {Piece[]} */
    const pieces = await finished(this.#database.transaction(PIECES).objectStore(PIECES).getAll());
    /** @type {Map<string, {data: string, written: number}>} */
    const saves = new Map();
    for (const { name, offset, data, written } of pieces) {
      const before = saves.get(name)?.data ?? "";
      const kept = before.length > offset ? before.slice(0, offset) : before;
      saves.set(name, { data: kept + data, written });
      this.#sizes.set(name, offset + data.length);
    }
    return saves;
  }

  /** All of them or none. @param {Write[]} writes */
  async write(writes) {
    const sizes = new Map(this.#sizes);
    await this.#change((pieces) => {
      for (const [name, offset, data] of writes) {
        if (offset < (sizes.get(name) ?? 0)) pieces.delete(from(name, offset));
        // `add` fails if another tab has written here first, where `put` would overwrite it.
        if (data) pieces.add({ name, offset, data, written: Date.now() / 1000 });
        sizes.set(name, offset + data.length);
      }
    });
    this.#sizes = sizes;
  }

  /** @param {string} name */
  async delete(name) {
    await this.#change((pieces) => pieces.delete(from(name, 0)));
    this.#sizes.delete(name);
  }

  /** @param {(pieces: IDBObjectStore) => void} change */
  #change(change) {
    return new Promise((resolve, reject) => {
      // "relaxed" outlives the tab and the browser, though perhaps not a power cut.
      const transaction = this.#database.transaction(PIECES, "readwrite", {
        durability: "relaxed",
      });
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      try {
        change(transaction.objectStore(PIECES));
        transaction.commit();
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    });
  }
}

/** @param {unknown} error @returns {StorageTrouble} */
export function troubleOf(error) {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "QuotaExceededError") return "full";
  return name === "ConstraintError" ? "clash" : "failed";
}

/** @param {string} name @param {number} offset */
function from(name, offset) {
  return IDBKeyRange.bound([name, offset], [name, Number.POSITIVE_INFINITY]);
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function finished(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
