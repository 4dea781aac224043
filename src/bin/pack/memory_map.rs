//! Where the memory goes: code and constants by top-level module, then the rest.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use iced_x86::{Decoder, DecoderOptions, Instruction, OpKind};
use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};

use crate::{Result, section};

const KB: u64 = 1024;
/// What a PC with 2 MB can spare.
const EXTENDED_BUDGET: u64 = 768 * KB;
const CONVENTIONAL_BUDGET: u64 = 480 * KB;
/// The loader asks XMS for this much more than the image, to align it to a page.
const XMS_SLACK: u64 = 3 * KB;

#[derive(Default)]
struct Share {
    code: u64,
    constants: u64,
}

#[derive(Default)]
pub struct MemoryMap {
    modules: BTreeMap<String, Share>,
    stack: u64,
    extended: u64,
    /// The game's `App`.
    arenas: u64,
    loader: u64,
    conventional: u64,
}

impl MemoryMap {
    pub fn of(elf: &object::File) -> Result<Self> {
        let (code, constants) = (section(elf, ".text")?, span(&section(elf, ".rodata")?));
        let mut modules = BTreeMap::<String, Share>::new();
        // Most constants have no name. Each counts for code that refers to it, up to the next.
        let mut constant_starts = BTreeMap::new();
        for symbol in elf.symbols().filter(|symbol| symbol.size() > 0) {
            let module = module_of(&format!("{:#}", rustc_demangle::demangle(symbol.name()?)));
            if symbol.kind() == SymbolKind::Text {
                modules.entry(module.clone()).or_default().code += symbol.size();
                let bytes = code.data_range(symbol.address(), symbol.size())?.unwrap_or_default();
                for instruction in Decoder::new(32, bytes, DecoderOptions::NONE) {
                    for address in addresses(&instruction).filter(|at| constants.contains(at)) {
                        constant_starts.entry(address).or_insert_with(|| module.clone());
                    }
                }
            } else if constants.contains(&symbol.address()) {
                constant_starts.insert(symbol.address(), module);
            }
        }
        let mut end = constants.end;
        for (start, module) in constant_starts.into_iter().rev() {
            modules.entry(module).or_default().constants += end - start;
            end = start;
        }

        let value = |name| elf.symbol_by_name(name).map(|symbol| symbol.address()).ok_or(name);
        Ok(Self {
            modules,
            stack: value("stack_top")? - value("stack_bottom")?,
            extended: value("image_size")? + XMS_SLACK,
            arenas: value("arenas_size")?,
            loader: value("loader_end")?,
            conventional: value("conventional_kb")? * KB,
        })
    }

    pub fn check_budget(&self) -> Result<()> {
        for (memory, used, budget) in [
            ("extended", self.extended, EXTENDED_BUDGET),
            ("conventional", self.conventional, CONVENTIONAL_BUDGET),
        ] {
            if used > budget {
                let excess = used - budget;
                return Err(format!("{memory} memory is {excess} bytes over its budget").into());
            }
        }
        Ok(())
    }
}

impl fmt::Display for MemoryMap {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let kb = |bytes: u64| format!("{:.1}", bytes as f64 / 1024.0);
        writeln!(out, "{:<12}{:>8}{:>11}{:>8}", "memory, KB", "code", "constants", "all")?;
        for (module, Share { code, constants }) in &self.modules {
            let (all, code, constants) = (kb(code + constants), kb(*code), kb(*constants));
            writeln!(out, "{module:<12}{code:>8}{constants:>11}{all:>8}")?;
        }
        let budget = |bytes| format!("  of {}", bytes / KB);
        for (name, bytes, remark) in [
            ("stack", self.stack, String::new()),
            ("EXTENDED", self.extended, budget(EXTENDED_BUDGET)),
            ("arenas", self.arenas, String::new()),
            ("loader", self.loader, String::new()),
            ("CONVENTIONAL", self.conventional, budget(CONVENTIONAL_BUDGET)),
            ("total", self.extended + self.conventional, String::new()),
        ] {
            writeln!(out, "{name:<12}{:>27}{remark}", kb(bytes))?;
        }
        Ok(())
    }
}

fn span(section: &object::Section) -> Range<u64> {
    section.address()..section.address() + section.size()
}

/// The operands that might be addresses.
fn addresses(instruction: &Instruction) -> impl Iterator<Item = u64> {
    instruction.op_kinds().filter_map(|kind| match kind {
        OpKind::Memory => Some(instruction.memory_displacement32().into()),
        OpKind::Immediate32 => Some(instruction.immediate32().into()),
        _ => None,
    })
}

/// The first of the game's modules that a symbol mentions, even as a generic argument.
fn module_of(symbol: &str) -> String {
    if symbol.trim_start_matches('<').starts_with("bw_dos::") {
        return "dos".into();
    }
    let path = symbol.split_once("board_warfare::").map_or("libraries", |(_, path)| path);
    path.split("::").next().unwrap_or(path).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_count_for_their_top_level_module() {
        for (symbol, module) in [
            ("board_warfare::board::path::search", "board"),
            ("<board_warfare::game::Refusal as core::fmt::Display>::fmt", "game"),
            ("<bw_dos::pc::Pc as board_warfare::platform::Screen>::poll", "dos"),
            ("core::fmt::write", "libraries"),
        ] {
            assert_eq!(module_of(symbol), module);
        }
    }

    #[test]
    fn both_budgets_hold_to_the_byte() {
        let check = |extended, conventional| {
            let map = MemoryMap { extended, conventional, ..MemoryMap::default() };
            map.check_budget().map_err(|error| error.to_string())
        };
        assert_eq!(check(786_432, 491_520), Ok(()));
        assert!(check(786_433, 491_520).unwrap_err().starts_with("extended"));
        assert!(check(786_432, 491_521).unwrap_err().starts_with("conventional"));
    }
}
