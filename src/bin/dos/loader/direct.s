# The way in from real mode: memory from XMS or the BIOS, and a switch through CR0.

.set MEGABYTE, 0x100000
.set TASK_BUSY, 2
.set PROTECTION, 1                          # two bits of CR0
.set PAGING, 0x80000000
.set VDISK_MARK, 0x53494456                 # "VDIS"

loader_code

prepare_direct:
    mov word ptr [to_protected], offset direct_to_protected
    mov word ptr [to_real], offset direct_to_real
    mov [.Lreal_mode_segment], cs
    call enable_a20
    call claim_extended
    push eax
    call build_page_directory
    xor eax, eax
    xor di, di
    mov cx, MEGABYTE / PAGE
    call map_pages
    pop eax
    call image_entries
    jmp map_pages

# Returns in EAX the physical address for the image.
claim_extended:
    cmp dword ptr [xms_entry], 0
    je claim_from_bios
    mov byte ptr [route], {xms}
    call claim_xms
    call image_entries
    cmp bx, cx
    jb refuse_for_memory
    ret

# Takes from the top of extended memory.
claim_from_bios:
    mov byte ptr [route], {bios}
    mov ah, 0x88
    int 0x15
    movzx eax, ax
    shl eax, 10
    add eax, MEGABYTE
    call find_bottom
    mov ecx, eax
    sub ecx, edx
    jb refuse_for_memory
    shr ecx, 10
    mov [extended_found_kb], cx
    sub eax, [extended_size]
    jb refuse_for_memory
    and ax, 0xF000
    cmp eax, edx
    jb refuse_for_memory
    ret

# Returns in EDX where free extended memory starts. A RAM disk takes from the bottom, and notes
# how far in two places: beside its INT 19h handler, which a later driver may hide, and in its
# boot sector at 1 MB. Keeps EAX.
find_bottom:
    mov edx, MEGABYTE
    push 0
    pop es
    mov es, es:[0x19 * 4 + 2]
    cmp dword ptr es:[0x12], VDISK_MARK
    jne 1f
    mov ecx, es:[0x2C]
    and ecx, 0xFFFFFF
    call raise_bottom
1:  call keep_a20_on
    push -1
    pop es
    cmp dword ptr es:[0x13], VDISK_MARK
    movzx ecx, word ptr es:[0x2E]
    sti
    jne 2f
    shl ecx, 10
raise_bottom:
    cmp ecx, edx
    jb 2f
    mov edx, ecx
2:  ret

# The build's audit pins the bytes of both switches, since no emulator minds a wrong order.
direct_to_protected:
    push cs
    pop ds
    call keep_a20_on
    mov [switch_sp], sp
    and byte ptr [gdt + TASK + 5], ~TASK_BUSY
    lgdt [gdt_pointer]
    lidt [idt_pointer]
    mov eax, [page_directory]
    mov cr3, eax
    mov eax, cr0
    or eax, PROTECTION + PAGING
    mov cr0, eax
    .byte 0xEA                              # jmp far
    .word 1f, HOST_CODE
1:  mov ax, TASK
    ltr ax
    jmp load_host_segments

# The steps of section 14.5 of Intel's 386 manual, in its order. This code already lies at its
# physical address, in a segment of 64 KB.
direct_to_real:
    mov eax, cr0
    and eax, PAGING - 1
    mov cr0, eax
    xor esi, esi
    mov cr3, esi                            # empties the cache of pages
    mov si, HOST_DATA                       # real mode keeps its limit and rights
    mov ss, si
    mov ds, si
    mov es, si
    mov fs, si
    mov gs, si
    cli
    and al, ~PROTECTION
    mov cr0, eax
    .byte 0xEA                              # only this jmp far makes CS writable again on a 386
    .word 1f
.Lreal_mode_segment:
    .word 0                                 # set by prepare_direct
1:  lidt cs:[real_idt_pointer]
    mov ax, cs
    mov ss, ax
    mov ds, ax
    mov es, ax
    mov fs, ax
    mov gs, ax
    ret

loader_data
real_idt_pointer: .word 0x3FF
                  .long 0
