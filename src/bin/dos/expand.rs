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
            "xor ecx, ecx",
            "jmp 5f",
            // The token, and the literals.
            "2:",
            "lodsb",
            "mov edx, eax",
            "and al, 0x70",
            "jz 4f",
            "shr al, 4",
            "mov cl, al",
            "cmp al, 7",
            "jne 3f",
            "call 6f",
            "3:",
            "rep movsb",
            // The distance, in one byte or two.
            "4:",
            "lodsb",
            "test dl, dl",
            "jns 3f",
            "mov ah, [esi]",
            "inc esi",
            "3:",
            "lea ebx, [edi - 1]",
            "sub ebx, eax",
            "xor eax, eax",
            "and edx, 15",
            "lea ecx, [edx + 3]",
            "cmp dl, 15",
            "jne 3f",
            "call 6f",
            // A match may overlap what it writes, which copying by bytes allows.
            "3:",
            "xchg esi, ebx",
            "rep movsb",
            "mov esi, ebx",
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
