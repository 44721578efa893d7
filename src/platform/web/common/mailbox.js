// The JavaScript half of host/mailbox.c.

/** @typedef {{ width: number, height: number, scale: number, pixels: Uint8Array<ArrayBuffer> }} Image */
/** @typedef {{ bytes: Uint8Array<ArrayBuffer>, images: Image[] }} Message */

/**
 * @param {import("./heap.js").Heap} heap
 * @param {Message[]} inbox
 * @param {(message: Message) => void} send
 */
export function mailboxImports(heap, inbox, send) {
  /** @type {Image[]} */
  let attached = [];
  /** @type {import("./instance.js").Imports} */
  const imports = {
    js_attach_image(slot, pixels, width, height, scale) {
      attached[slot] = { width, height, scale, pixels: heap.view(pixels, 4 * width * height).slice() };
    },
    js_send_message(bytes, size) {
      send({ bytes: heap.view(bytes, size).slice(), images: attached });
      attached = [];
    },
    js_message_size: () => inbox[0]?.bytes.length ?? 0,
    js_measure_image(slot, ...addresses) {
      heap.writeSize(addresses, inbox[0].images[slot] ?? { width: 0, height: 0, scale: 1 });
    },
    js_copy_image: (slot, pixels) => heap.write(pixels, inbox[0].images[slot].pixels),
    js_take_message(bytes) {
      if (bytes) heap.write(bytes, inbox[0].bytes);
      inbox.shift();
    },
  };
  return imports;
}

/**
 * What postMessage can move instead of copying.
 * @param {Message} message
 */
export function buffersOf(message) {
  return message.images.flatMap((image) => image.pixels.buffer);
}
