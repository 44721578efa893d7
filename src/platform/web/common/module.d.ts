// What Emscripten makes of the C. It is built, so only its shape is here.

interface FileSystem {
  ErrnoError: new (code: number) => Error;
  lookupPath(path: string): { node: Node };
  chdir(path: string): void;
  mkdirTree(path: string): void;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  readdir(path: string): string[];
  rename(from: string, to: string): void;
  rmdir(path: string): void;
  unlink(path: string): void;
  writeFile(path: string, bytes: Uint8Array, options?: { canOwn: boolean }): void;
  analyzePath(path: string): { exists: boolean };
  isDir(mode: number): boolean;
  stat(path: string): { mode: number };
}

/** A file or a folder. */
export interface Node {
  node_ops: { mknod(folder: Node, name: string, mode: number, device: number): Node };
}

export interface Module {
  FS: FileSystem;
  HEAPU8: Uint8Array<ArrayBuffer>;
  HEAP32: Int32Array;
  HEAPF64: Float64Array;
  UTF8ToString(address: number): string;
  callMain(words: string[]): void;
  _web_turn(): number;
  _web_serve(stop: number): number;
  _web_show_progress(task: number, fraction: number): void;
}

export default function create(settings: object): Promise<Module>;
