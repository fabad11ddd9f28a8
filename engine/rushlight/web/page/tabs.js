// One tab at a time plays a game, so that two never write to one save.

// A tab that is reloading may not have let go yet.
const PATIENCE = 1500;

/** Whether this tab now has the game. Without Web Locks, storage catches a clash instead.
 * @param {string} id @param {boolean} steal @param {() => void} lost @returns {Promise<boolean>} */
export function claim(id, steal, lost) {
  return new Promise((resolve) => {
    if (!navigator.locks) return resolve(true);
    let held = false;
    const hold = () => {
      held = true;
      resolve(true);
      return new Promise(() => {});
    };
    const how = steal ? { steal } : { signal: AbortSignal.timeout(PATIENCE) };
    navigator.locks.request(`rushlight/${id}`, how, hold).catch((error) => {
      if (held) lost();
      else resolve(error.name === "SecurityError");
    });
  });
}
