/** Files by their DOS names. The game sorts saves by `modified`, in milliseconds since 1970. */
type Files = Map<string, { bytes: Uint8Array<ArrayBuffer>; modified: number }>;

type Dosbox = import("emulators").CommandInterface;

/** Set by the emulator's script in the page. */
declare const emulators: import("emulators").Emulators;

/** Set by the emulator's script in the worker: the part of Emscripten's module that we use. */
declare const Module: {
  FS: {
    readdir(path: string): string[];
    stat(path: string): { ino: number; size: number; mtime: Date };
    readFile(path: string): Uint8Array<ArrayBuffer>;
    writeFile(path: string, bytes: Uint8Array): void;
    utime(path: string, accessed: number, modified: number): void;
    unlink(path: string): void;
  };
  _rescanFilesystem(): void;
};

declare function importScripts(url: string): void;

/** What the page asks of the game's folder. The worker answers whether it was done. */
type FolderRequest =
  | { action: "watch"; dates: Map<string, number> }
  | { action: "create" | "replace"; file: string; bytes: Uint8Array }
  | { action: "delete"; file: string };
