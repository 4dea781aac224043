//! Finds instructions that a 386 without an FPU lacks. LLVM emits BSWAP even when told to
//! compile for a 386, and an emulator faults only on code that happens to run. Also finds stack
//! frames that could step over the guard below the stack, and holds the loader's switches of
//! mode to Intel's manual.

use iced_x86::{Code, CpuidFeature, Decoder, DecoderOptions, Instruction, Register};

/// Less than `GUARD_SIZE` in `linker.ld`.
pub const LARGEST_FRAME: u32 = 16 * 1024;

#[derive(Debug, PartialEq, Eq)]
pub struct Offence {
    pub address: u64,
    pub instruction: Code,
}

/// Decodes `code`, which is `bits`-bit and lies at `address`.
pub fn offences(code: &[u8], bits: u32, address: u64) -> Vec<Offence> {
    // A 386 ignores the prefix that makes BSF a TZCNT and NOP a PAUSE, and LLVM relies on that.
    Decoder::with_ip(bits, code, address, DecoderOptions::NO_MPFX_0FBC | DecoderOptions::NO_PAUSE)
        .into_iter()
        .filter(|instruction| !runs_on_a_bare_386(instruction))
        .map(|found| Offence { address: found.ip(), instruction: found.code() })
        .collect()
}

fn runs_on_a_bare_386(instruction: &Instruction) -> bool {
    use CpuidFeature::{INTEL186, INTEL286, INTEL386, INTEL8086};
    let old_enough = |feature| matches!(feature, &(INTEL8086 | INTEL186 | INTEL286 | INTEL386));
    // LLVM's trap: it is meant to be undefined, and is so on a 386.
    let is_trap = instruction.code() == Code::Ud2;
    let uses_cr4 =
        [instruction.op0_register(), instruction.op1_register()].contains(&Register::CR4);
    is_trap
        || !instruction.is_invalid()
            && instruction.code() != Code::Wait
            && !uses_cr4
            && instruction.cpuid_features().iter().all(old_enough)
}

/// The address and size of each frame above [`LARGEST_FRAME`] in 32-bit `code`.
pub fn oversized_frames(code: &[u8], address: u64) -> Vec<(u64, u32)> {
    Decoder::with_ip(32, code, address, DecoderOptions::NONE)
        .into_iter()
        .filter(|found| found.code() == Code::Sub_rm32_imm32)
        .filter(|found| found.op0_register() == Register::ESP)
        .map(|found| (found.ip(), found.immediate32()))
        .filter(|&(_, bytes)| bytes > LARGEST_FRAME)
        .collect()
}

/// Section 10.4 of the 386 manual, up to the jump's opcode.
const INTO_PROTECTED_MODE: &[&[u8]] = &[
    &[0x0F, 0x20, 0xC0],                   // mov eax, cr0
    &[0x66, 0x0D, 0x01, 0x00, 0x00, 0x80], // or eax, PE and PG
    &[0x0F, 0x22, 0xC0],                   // mov cr0, eax
    &[0xEA],                               // jmp far
];

/// Section 14.5, likewise. After any other way of loading CS, a 386 cannot write through it.
const INTO_REAL_MODE: &[&[u8]] = &[
    &[0x0F, 0x20, 0xC0],                   // mov eax, cr0
    &[0x66, 0x25, 0xFF, 0xFF, 0xFF, 0x7F], // and eax, all but PG
    &[0x0F, 0x22, 0xC0],                   // mov cr0, eax
    &[0x66, 0x31, 0xF6],                   // xor esi, esi
    &[0x0F, 0x22, 0xDE],                   // mov cr3, esi
    &[0xBE, 0x10, 0x00],                   // mov si, a writable segment of 64 KB
    &[0x8E, 0xD6, 0x8E, 0xDE, 0x8E, 0xC6], // mov ss, ds and es, si
    &[0x8E, 0xE6, 0x8E, 0xEE],             // mov fs and gs, si
    &[0xFA],                               // cli
    &[0x24, 0xFE],                         // and al, all but PE
    &[0x0F, 0x22, 0xC0],                   // mov cr0, eax
    &[0xEA],                               // jmp far
];

/// Checks that the loader's 16-bit `code` has both switches, and writes CR0 nowhere else.
pub fn check_mode_switches(code: &[u8]) -> Result<(), &'static str> {
    let find = |steps: &[&[u8]]| {
        let bytes = steps.concat();
        let start = code.windows(bytes.len()).position(|window| window == bytes)?;
        Some(start as u64..(start + bytes.len()) as u64)
    };
    let switches = [
        find(INTO_PROTECTED_MODE).ok_or("the loader must enter protected mode as audit.rs says")?,
        find(INTO_REAL_MODE).ok_or("the loader must leave protected mode as audit.rs says")?,
    ];
    Decoder::new(16, code, DecoderOptions::NONE)
        .into_iter()
        .filter(|found| found.op0_register() == Register::CR0 || found.code() == Code::Lmsw_rm16)
        .all(|found| switches.iter().any(|switch| switch.contains(&found.ip())))
        .then_some(())
        .ok_or("the loader writes CR0 outside its two switches")
}

#[cfg(test)]
mod tests {
    use super::*;

    const MOV_EAX_EBX: [u8; 2] = [0x89, 0xD8];

    fn planted(instruction: &[u8]) -> Vec<Offence> {
        offences(&[&MOV_EAX_EBX, instruction, &MOV_EAX_EBX].concat(), 32, 0x100)
    }

    #[test]
    fn catches_what_came_after_the_386() {
        for (bytes, instruction) in [
            (&[0x0F, 0xC8][..], Code::Bswap_r32),
            (&[0x0F, 0xB1, 0x0B], Code::Cmpxchg_rm32_r32),
            (&[0x0F, 0x44, 0xC3], Code::Cmove_r32_rm32),
            (&[0x0F, 0x1F, 0x00], Code::Nop_rm32),
            (&[0x0F, 0x20, 0xE0], Code::Mov_r32_cr),
        ] {
            assert_eq!(planted(bytes), [Offence { address: 0x102, instruction }]);
        }
    }

    #[test]
    fn catches_x87_code() {
        for (bytes, instruction) in [(&[0xD9, 0xE8][..], Code::Fld1), (&[0x9B], Code::Wait)] {
            assert_eq!(planted(bytes), [Offence { address: 0x102, instruction }]);
        }
    }

    #[test]
    fn protected_mode_is_left_only_by_the_manuals_steps() {
        const TARGET: &[u8] = &[0; 4];
        let check = |leaving: &[&[u8]]| {
            let steps = [INTO_PROTECTED_MODE, &[TARGET], leaving, &[TARGET]].concat();
            check_mode_switches(&steps.concat())
        };
        let wrong_steps = Err("the loader must leave protected mode as audit.rs says");
        assert_eq!(check(INTO_REAL_MODE), Ok(()));
        let (_, before_the_jump) = INTO_REAL_MODE.split_last().unwrap();
        let (far_return, indirect_jump) = ([0xCB], [0xFF, 0x2E]);
        for ending in [&far_return[..], &indirect_jump] {
            assert_eq!(check(&[before_the_jump, &[ending]].concat()), wrong_steps);
        }
        let without_the_flush = [&INTO_REAL_MODE[..4], &INTO_REAL_MODE[5..]].concat();
        assert_eq!(check(&without_the_flush), wrong_steps);
        let with_a_third_way = [&[&[0x0F, 0x22, 0xC0, 0xCB][..]], INTO_REAL_MODE].concat();
        assert_eq!(check(&with_a_third_way), Err("the loader writes CR0 outside its two switches"));
    }

    #[test]
    fn a_frame_may_hold_16_kb() {
        let sub_esp = |bytes: u32| [&[0x81, 0xEC][..], &bytes.to_le_bytes()].concat();
        let code = [sub_esp(16_384), sub_esp(16_385)].concat();
        assert_eq!(oversized_frames(&code, 0x100), [(0x106, 16_385)]);
    }

    #[test]
    fn passes_the_bytes_of_bswap_inside_an_operand() {
        assert_eq!(planted(&[0xB8, 0x0F, 0xC8, 0xD9, 0xE8]), []);
    }
}
