import assert from "node:assert/strict";
import test from "node:test";
import { numbered, refusal } from "../page/files.js";
import { keysOfEvent } from "../page/key-codes.js";

test("an upload needs a name that DOS takes as it is written", () => {
  for (const name of ["a", "mail.sav", "AUTO-001.SAV", "CONE.MAP", "COM.SAV"]) {
    assert.equal(refusal({ name, size: 1 }), undefined, name);
  }
  const names = ["", ".SAV", "123456789.SAV", "A.SAVE", "A.B.C", "AUTO (1).SAV", "../A", "A\\B", "ß.SAV", "A.SAV\n"];
  for (const name of [...names, "con.sav", "LPT1", "A.$AB", "A.!AB", "Bw.exe"]) assert(refusal({ name, size: 1 }), name);
  assert.match(refusal({ name: "A.SAV", size: 0 }), /empty/);
  assert.match(refusal({ name: "A.SAV", size: 2_000_000 }), /larger/);
});

test("a numbered name is still a DOS name", () => {
  assert.equal(numbered("GAUNTLET.SAV", 12), "GAUNTL12.SAV");
  assert.equal(numbered("A$&", 2), "A$&2");
});

test("a key types what its layout says, and the browser keeps its shortcuts", () => {
  const [shift, control] = [340, 341];
  const ascii = (character) => character.charCodeAt(0);
  for (const [event, keys] of [
    [{ key: "z", code: "KeyY" }, [ascii("Z")]],
    [{ key: "1", code: "Digit1", shiftKey: true }, [ascii("1")]],
    [{ key: "+", code: "BracketRight" }, [shift, ascii("=")]],
    [{ key: "\\", code: "Minus", ctrlKey: true, altKey: true, altGraph: true }, [ascii("\\")]],
    [{ key: "ч", code: "KeyX" }, [ascii("X")]],
    [{ key: "8", code: "Numpad8" }, [shift, 328]],
    [{ key: "Tab", code: "Tab", shiftKey: true }, [shift, 258]],
    [{ key: "c", code: "KeyC", ctrlKey: true }, [control, ascii("C")]],
    [{ key: "r", code: "KeyR", ctrlKey: true }, []],
    [{ key: "ArrowLeft", code: "ArrowLeft", altKey: true }, []],
    [{ key: "Dead", code: "Equal" }, []],
  ]) {
    assert.deepEqual(keysOfEvent({ ...event, getModifierState: () => event.altGraph }), keys, event.key);
  }
});
