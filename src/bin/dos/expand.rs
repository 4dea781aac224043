//! Undoes `compress.rs` of `bw-pack`, which describes the format.

use core::arch::asm;

/// Expands the packed bytes that fill `room` from `start` on. It is in assembly because compiled
/// code, with a call for each of the many short copies, takes several times as long.
///
/// # Safety
/// They must be what `bw-pack` made of a part of this size.
pub unsafe fn expand(room: &mut [u8], start: usize) {
    let to = room.as_mut_ptr();
    // SAFETY: such bytes lead only to reads and writes inside `room`. LLVM reserves ESI, so it is
    // put back.
    unsafe {
        asm!(
            "push esi",
            "lea esi, [edi + eax]",
            "xor eax, eax",
            "jmp 5f",
            // The token: how many literals, and how long a match.
            "2:",
            "lodsb",
            "mov edx, eax",
            "mov ecx, eax",
            "shr ecx, 4",
            "jz 4f",
            "cmp cl, 15",
            "jne 3f",
            "call 6f",
            "3:",
            "rep movsb",
            "4:",
            "movzx ebx, word ptr [esi]",
            "add esi, 2",
            "and edx, 15",
            "lea ecx, [edx + 4]",
            "cmp dl, 15",
            "jne 3f",
            "call 6f",
            // A match may overlap what it writes, which copying by bytes allows.
            "3:",
            "mov edx, esi",
            "mov esi, edi",
            "sub esi, ebx",
            "rep movsb",
            "mov esi, edx",
            "5:",
            "cmp edi, esi",
            "jne 2b",
            "jmp 7f",
            // Adds the rest of a long length to ECX.
            "6:",
            "lodsb",
            "add ecx, eax",
            "cmp al, 255",
            "je 6b",
            "ret",
            "7:",
            "pop esi",
            inout("edi") to => _,
            inout("eax") start => _,
            out("ebx") _,
            out("ecx") _,
            out("edx") _,
        );
    }
}
