# The way in from real mode: memory from XMS or the BIOS, and a switch through CR0.

.set MEGABYTE, 0x100000
.set TASK_BUSY, 2
.set PROTECTION_AND_PAGING, 0x80000001

loader_code

prepare_direct:
    mov word ptr [to_protected], offset direct_to_protected
    mov word ptr [to_real], offset direct_to_real
    mov byte ptr [route], {xms}
    call claim_xms
    jnc 1f
    cmp dword ptr [xms_entry], 0
    jne refuse_for_memory
    mov byte ptr [route], {bios}
    call claim_from_bios
1:  push eax
    call build_page_directory
    xor eax, eax
    xor di, di
    mov cx, MEGABYTE / PAGE
    call map_pages
    pop eax
    call map_image
    jmp enable_a20

# Returns in EAX the top of extended memory, less the image.
claim_from_bios:
    mov ah, 0x88
    int 0x15
    movzx eax, ax
    shl eax, 10
    sub eax, [extended_size]
    jb refuse_for_memory
    and ax, 0xF000
    add eax, MEGABYTE
    # A RAM disk takes from the bottom instead, and notes how far beside its INT 19h handler.
    push 0
    pop es
    mov es, es:[0x19 * 4 + 2]
    cmp dword ptr es:[0x12], 0x53494456     # "VDIS"
    jne 1f
    mov edx, es:[0x2C]
    and edx, 0xFFFFFF
    cmp eax, edx
    jb refuse_for_memory
1:  ret

direct_to_protected:
    cli
    push cs
    pop ds
    mov [switch_sp], sp
    and byte ptr [gdt + TASK + 5], ~TASK_BUSY
    lgdt [gdt_pointer]
    lidt [idt_pointer]
    mov eax, [page_directory]
    mov cr3, eax
    mov eax, cr0
    or eax, PROTECTION_AND_PAGING
    mov cr0, eax
    .byte 0xEA                              # jmp far
    .word 1f, HOST_CODE
1:  mov ax, TASK
    ltr ax
    jmp load_host_segments

direct_to_real:
    mov ax, HOST_DATA                       # real mode keeps these 64 KB limits
    mov es, ax
    mov fs, ax
    mov gs, ax
    lidt [real_idt_pointer]
    push word ptr [loader_segment]
    push offset .Lin_real_mode
    mov eax, cr0
    and eax, ~PROTECTION_AND_PAGING
    mov cr0, eax
    retf
.Lin_real_mode:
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
