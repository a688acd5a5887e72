// The data folder, mirrored in IndexedDB. Files are kept in blocks, so that a tap writes a few of
// them however many games there are, and in one transaction, so that it is kept whole or not at all.
//
// The tab that opened last is the owner. Every write checks that, in the same transaction.

const VERSION = 1;
const BLOCK = 16384;

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function same(one, other) {
  if (one?.length !== other?.length) return false;
  const [a, b] = [one, other].map((bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2));
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  for (let at = a.length * 4; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}

const blocksOf = (bytes) =>
  Array.from({ length: Math.ceil(bytes.length / BLOCK) }, (_, n) => bytes.subarray(n * BLOCK, (n + 1) * BLOCK));

export class Storage {
  #name;
  #tab = String(crypto.getRandomValues(new Uint32Array(4)));
  #database = null;
  #kept = new Map(); // each file's blocks, as they are in IndexedDB

  constructor(name) {
    this.#name = name;
  }

  // Become the owner, and read all files.
  take() {
    return this.#transaction(async (blocks, state) => {
      state.put(this.#tab, "owner");
      const [keys, values] = await Promise.all([blocks.getAllKeys(), blocks.getAll()].map(outcome));
      keys.forEach(([name], at) => {
        if (!this.#kept.has(name)) this.#kept.set(name, []);
        this.#kept.get(name).push(values[at]);
      });
    });
  }

  // Reset the folder to what is stored. Files are overwritten in place, since SQLite may have one open.
  fill(FS, folder) {
    FS.mkdirTree(folder);
    for (const name of namesIn(FS, folder)) if (!this.#kept.has(name)) FS.unlink(`${folder}/${name}`);
    for (const [name, blocks] of this.#kept) {
      const bytes = new Uint8Array(blocks.reduce((size, block) => size + block.length, 0));
      blocks.forEach((block, n) => bytes.set(block, n * BLOCK));
      FS.writeFile(`${folder}/${name}`, bytes);
    }
  }

  // Store what changed in the folder. Gives "unchanged", "saved", or the reason of a failure, after
  // which the folder is as it last was.
  async save(FS, folder) {
    const files = new Map(namesIn(FS, folder).map((name) => [name, blocksOf(FS.readFile(`${folder}/${name}`))]));
    const changed = changes(this.#kept, files);
    if (!changed.length) return "unchanged";
    const write = () =>
      this.#transaction(async (blocks, state) => {
        const owner = await outcome(state.get("owner"));
        if (owner && owner !== this.#tab) throw new DOMException("", "Elsewhere");
        if (!owner) state.put(this.#tab, "owner"); // the browser has cleared the site meanwhile
        for (const [key, block] of owner ? changed : changes(new Map(), files)) {
          if (block) blocks.put(block.slice(), key);
          else blocks.delete(key);
        }
      });
    try {
      await write().catch(write); // browsers close the connections of a page in the background
      this.#kept = files;
      return "saved";
    } catch (error) {
      this.fill(FS, folder);
      return reasonOf(error);
    }
  }

  async #transaction(work) {
    try {
      this.#database ??= await this.#connect();
      const transaction = this.#database.transaction(["blocks", "state"], "readwrite", { durability: "strict" });
      const ended = new Promise((resolve) => {
        transaction.oncomplete = () => resolve(null);
        transaction.onabort = () => resolve(transaction.error ?? new DOMException("", "AbortError"));
      });
      try {
        await work(transaction.objectStore("blocks"), transaction.objectStore("state"));
      } catch (error) {
        if (!transaction.error) transaction.abort();
        throw error;
      }
      const failure = await ended;
      if (failure) throw failure;
    } catch (error) {
      this.#disconnect();
      throw error;
    }
  }

  async #connect() {
    const request = indexedDB.open(this.#name, VERSION);
    request.onupgradeneeded = () => ["blocks", "state"].forEach((name) => request.result.createObjectStore(name));
    const database = await outcome(request);
    database.onversionchange = () => this.#disconnect();
    return database;
  }

  #disconnect() {
    this.#database?.close();
    this.#database = null;
  }
}

export const reasonOf = (error) => ({ QuotaExceededError: "full", Elsewhere: "elsewhere" })[error.name] ?? "forbidden";

const namesIn = (FS, folder) => FS.readdir(folder).filter((name) => !name.startsWith("."));

// Pairs of a key and its new block, which is undefined where the block has gone.
function changes(before, after) {
  const found = [];
  for (const name of new Set([...before.keys(), ...after.keys()])) {
    const [old, fresh] = [before.get(name) ?? [], after.get(name) ?? []];
    for (let n = 0; n < Math.max(old.length, fresh.length); n++) {
      if (!same(old[n], fresh[n])) found.push([[name, n], fresh[n]]);
    }
  }
  return found;
}
