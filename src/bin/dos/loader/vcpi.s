# The way in under a memory manager such as EMM386, which runs DOS in virtual-8086 mode.
# The server fills the first page table, and makes the switches.

loader_code

prepare_vcpi:
    mov dx, offset needs_service
    push 0
    pop es
    cmp dword ptr es:[0x67 * 4], 0
    je refuse
    mov ax, 0xDE00
    int 0x67
    test ah, ah
    mov dx, offset needs_service
    jnz refuse

    mov word ptr [to_protected], offset vcpi_to_protected
    mov word ptr [to_real], offset vcpi_to_real
    mov byte ptr [route], {vcpi}
    movzx eax, word ptr [loader_segment]
    shl eax, 4
    add [vcpi_gdt], eax
    add [vcpi_idt], eax
    add [vcpi_state_address], eax
    call build_page_directory

    xor di, di
    mov si, offset gdt + VCPI_CODE
    mov ax, 0xDE01
    int 0x67
    test ah, ah
    mov dx, offset needs_service
    jnz refuse
    mov [vcpi_entry], ebx

    # A manager keeps its free memory as XMS, as VCPI pages, or some as each.
    call claim_xms
    call image_entries
    sub cx, bx
    xchg cx, bx
    call map_pages
    mov [vcpi_first_entry], di
    mov cx, bx
    jcxz 2f
1:  mov ax, 0xDE04
    int 0x67
    test ah, ah
    jnz refuse_for_memory
    inc word ptr [vcpi_pages]
    add word ptr [extended_found_kb], PAGE / 1024
    mov eax, edx
    and ax, 0xF000
    or al, PRESENT_FOR_RING_3
    stosd
    loop 1b
2:  ret

release_vcpi_pages:
    mov cx, [vcpi_pages]
    jcxz 2f
    mov es, [page_tables]
    mov di, [vcpi_first_entry]
1:  mov edx, es:[di]
    and dx, 0xF000
    mov ax, 0xDE05
    int 0x67
    add di, 4
    loop 1b
2:  ret

vcpi_to_protected:
    cli
    mov cs:[switch_sp], sp
    and byte ptr cs:[gdt + TASK + 5], ~TASK_BUSY
    mov esi, cs:[vcpi_state_address]
    mov ax, 0xDE0C
    int 0x67

# The server returns to virtual-8086 mode through a frame like an interrupt's.
vcpi_to_real:
    movzx esi, sp
    movzx eax, word ptr [loader_segment]
    push eax                                # GS
    push eax                                # FS
    push eax                                # DS
    push eax                                # ES
    push eax                                # SS
    push esi                                # ESP
    pushfd
    push eax                                # CS
    mov ax, offset nothing
    push eax                                # EIP
    mov ax, ALL_MEMORY
    mov ds, ax
    mov ax, 0xDE0C
    call_far32 vcpi_entry

loader_data
.balign 4
vcpi_state:
page_directory:     .long 0
vcpi_gdt:           .long gdt_pointer
vcpi_idt:           .long idt_pointer
                    .word 0, TASK
                    .long load_host_segments
                    .word HOST_CODE, 0
vcpi_state_address: .long vcpi_state
vcpi_entry:         .long 0
                    .word VCPI_CODE
vcpi_pages:         .word 0
vcpi_first_entry:   .word 0                 # where the page table lists them
