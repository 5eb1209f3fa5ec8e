/** Lets one waiter sleep until something happens. */
export class Signal {
  #wake = () => {};

  /**
   * @param {number} [millis] the longest wait
   * @returns {Promise<boolean>} whether it was raised in time
   */
  wait(millis) {
    return new Promise((resolve) => {
      const timer = millis === undefined ? undefined : setTimeout(resolve, millis, false);
      this.#wake = () => {
        clearTimeout(timer);
        resolve(true);
      };
    });
  }

  raise() {
    this.#wake();
  }
}
