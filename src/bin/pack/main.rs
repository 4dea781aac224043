//! Turns the linked ELF file into BW.EXE, after checking that a 386 can run and hold it.

mod audit;
mod exe;
mod memory_map;

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};

use object::{Object, ObjectSection};

use memory_map::MemoryMap;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match pack() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("bw-pack: {error}");
            ExitCode::FAILURE
        }
    }
}

fn pack() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [elf_path, exe_path] = arguments.as_slice() else {
        return Err("usage: bw-pack LINKED.ELF BW.EXE".into());
    };
    let bytes = fs::read(elf_path)?;
    let elf = object::File::parse(bytes.as_slice())?;
    audit_section(&elf, ".loader.text", 16)?;
    audit_section(&elf, ".text", 32)?;
    check_frames(&elf)?;
    let map = MemoryMap::of(&elf)?;
    print!("{map}");
    let header = flatten(&elf, &[".mz"])?;
    let loader = flatten(&elf, &[".loader.text", ".loader.data"])?;
    let image = flatten(&elf, &[".text", ".rodata", ".data"])?;
    let arenas = flatten(&elf, &[".arenas"])?;
    fs::write(exe_path, [header, loader, exe::pieces(&[image, arenas])].concat())?;
    // Last, so that a build that is too large can still be tried on a larger PC.
    map.check_budget()
}

fn section<'a>(elf: &'a object::File, name: &str) -> Result<object::Section<'a, 'a>> {
    Ok(elf.section_by_name(name).ok_or(format!("no section {name}"))?)
}

fn audit_section(elf: &object::File, name: &str, bits: u32) -> Result<()> {
    let section = section(elf, name)?;
    let offences = audit::offences(section.data()?, bits, section.address());
    for offence in &offences {
        let function = function_at(elf, offence.address);
        eprintln!("{:#x}: {:?} in {function}", offence.address, offence.instruction);
    }
    match offences.len() {
        0 => Ok(()),
        count => Err(format!("{count} instructions need more than a 386 without an FPU").into()),
    }
}

fn check_frames(elf: &object::File) -> Result<()> {
    let code = section(elf, ".text")?;
    let frames = audit::oversized_frames(code.data()?, code.address());
    for (address, bytes) in &frames {
        eprintln!("{} takes {bytes} bytes of stack", function_at(elf, *address));
    }
    match frames.len() {
        0 => Ok(()),
        _ => Err(format!("a stack frame may hold {} bytes", audit::LARGEST_FRAME).into()),
    }
}

fn function_at(elf: &object::File, address: u64) -> String {
    let name = elf.symbol_map().get(address).map_or("?", |symbol| symbol.name());
    format!("{:#}", rustc_demangle::demangle(name))
}

/// The named sections at their addresses, with zeros between.
fn flatten(elf: &object::File, names: &[&str]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for section in names.iter().filter_map(|name| elf.section_by_name(name)) {
        bytes.resize(usize::try_from(section.address())?, 0);
        bytes.extend(section.data()?);
    }
    Ok(bytes)
}
