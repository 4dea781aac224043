# The way in under a memory manager such as EMM386, which runs DOS in virtual-8086 mode.
# Paging stays on: the server fills the first page table, and the second maps the image.

.set PAGE, 4096
.set PRESENT_FOR_RING_3, 7
.set IMAGE_LINEAR, 0x400000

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
    mov es, [page_tables]
    mov si, offset gdt + VCPI_CODE
    mov ax, 0xDE01
    int 0x67
    test ah, ah
    mov dx, offset needs_service
    jnz refuse
    mov [vcpi_entry], ebx

    call map_image
    mov eax, IMAGE_LINEAR
    jmp place_image

# Sets page_tables to the segment of three clear pages: two tables, then their directory.
build_page_directory:
    mov ah, 0x48
    mov bx, 4 * PAGE / 16                   # one more, to align them
    int 0x21
    mov dx, offset needs_low_memory
    jc refuse
    add ax, PAGE / 16 - 1
    shr ax, 8
    mov bp, ax
    shl ax, 8
    mov [page_tables], ax
    mov es, ax
    xor di, di
    xor ax, ax
    mov cx, 3 * PAGE / 2
    rep stosw
    call next_physical_page
    or dl, PRESENT_FOR_RING_3
    mov es:[2 * PAGE], edx
    call next_physical_page
    or dl, PRESENT_FOR_RING_3
    mov es:[2 * PAGE + 4], edx
    call next_physical_page
    mov [vcpi_cr3], edx
    ret

# Returns in EDX where page BP of the first megabyte really lies, and steps BP on.
next_physical_page:
    mov cx, bp
    inc bp
    mov ax, 0xDE06
    int 0x67
    and dx, 0xF000
    ret

# A manager keeps its free memory as XMS, as VCPI pages, or as one pool for both.
map_image:
    call claim_xms
    mov es, [page_tables]
    mov di, PAGE
    mov cx, offset image_pages
    jc 2f
    or al, PRESENT_FOR_RING_3
1:  stosd
    add eax, PAGE
    loop 1b
    ret
2:  mov ax, 0xDE04
    int 0x67
    test ah, ah
    jnz refuse_for_memory
    inc word ptr [vcpi_pages]
    mov eax, edx
    and ax, 0xF000
    or al, PRESENT_FOR_RING_3
    stosd
    loop 2b
    ret

release_vcpi_pages:
    mov cx, [vcpi_pages]
    jcxz 2f
    mov es, [page_tables]
    mov di, PAGE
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
vcpi_cr3:           .long 0
vcpi_gdt:           .long gdt_pointer
vcpi_idt:           .long idt_pointer
                    .word 0, TASK
                    .long load_host_segments
                    .word HOST_CODE, 0
vcpi_state_address: .long vcpi_state
vcpi_entry:         .long 0
                    .word VCPI_CODE
page_tables:        .word 0
vcpi_pages:         .word 0
