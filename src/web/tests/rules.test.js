import assert from "node:assert/strict";
import test from "node:test";
import { dosName, numbered, refusal } from "../page/files.js";
import { keysOfEvent } from "../page/key-codes.js";

test("an upload gets a name that DOS takes as it is written", () => {
  for (const name of ["a", "mail.sav", "AUTO-001.SAV", "A$&.MAP"]) assert.equal(dosName(name), name.toUpperCase());
  for (const [name, dos] of [
    ["quick (1).sav", "QUICK1.SAV"],
    ["Rivière du Nord.map", "RIVIERED.MAP"],
    ["A.B.SAVE", "AB.SAV"],
    ["битва.SAV", "FILE.SAV"],
    ["../A\\B", "FILE.AB"],
    ["A.SAV\n", "A.SAV"],
    ["", "FILE"],
  ]) {
    assert.equal(dosName(name), dos);
  }
});

test("an upload that the game could not use is refused", () => {
  const save = "Board Warfare save";
  for (const name of ["CONE.MAP", "COM.SAV"]) assert.equal(refusal(name, 1, save), undefined, name);
  assert.equal(refusal("RUN.SAV", 1, "Board Warfare Gauntlet save"), undefined);
  for (const name of ["CON.SAV", "LPT1", "A.$AB", "A.!AB", "BW.EXE"]) assert(refusal(name, 1, save), name);
  assert.match(refusal("A.SAV", 0, ""), /empty/);
  assert.match(refusal("A.SAV", 2_000_000, save), /larger/);
  assert.match(refusal("A.SAV", 6, "<html>"), /not a Board Warfare save/);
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
    [{ key: "F9", code: "F9" }, [298]],
    [{ key: "c", code: "KeyC", ctrlKey: true }, [control, ascii("C")]],
    [{ key: "r", code: "KeyR", ctrlKey: true }, []],
    [{ key: "ArrowLeft", code: "ArrowLeft", altKey: true }, []],
    [{ key: "Dead", code: "Equal" }, []],
  ]) {
    assert.deepEqual(keysOfEvent({ ...event, getModifierState: () => event.altGraph }), keys, event.key);
  }
});
