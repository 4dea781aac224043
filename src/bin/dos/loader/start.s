# The entry from DOS: checks the machine and picks a way into protected mode. Every way
# arrives at load_image.

loader_code

.global loader_start
loader_start:
    cld
    push cs
    pop ds
    mov [psp_segment], es
    mov [loader_segment], cs

    # Only 8086 instructions so far. Up to the 286, bits 12 to 15 of FLAGS are stuck.
    mov dx, offset needs_386
    pushf
    mov ax, 0x7000
    push ax
    popf
    pushf
    pop ax
    popf
    and ah, 0xF0
    cmp ah, 0x70
    je check_dos

# Gives back whatever has been claimed, prints the sentence at DX and leaves with exit code 3.
# In that order, because DOS ends the program at a Ctrl-C while it prints. Real mode only.
refuse:
    push dx
    call_near release
    pop dx
    mov ah, 0x09
    int 0x21
    mov ax, 0x4C03
    int 0x21

# Gives back whatever has been claimed, and leaves with exit code AL. Real mode only.
leave_to_dos:
    push ax
    call_near release
    pop ax
    mov ah, 0x4C
    int 0x21

check_dos:
    movzx esp, sp
    push 0x40
    pop es
    mov eax, es:[0x6C]
    mov [launch_ticks], eax

    mov ah, 0x30
    int 0x21
    xchg al, ah
    cmp ax, 0x031E
    mov dx, offset needs_newer_dos
    jb refuse
    call open_self

    call try_dpmi
    mov word ptr [release], offset release_all
    call claim_arenas
    call find_xms
    smsw ax
    test al, 1
    jnz 1f
    call prepare_direct
    jmp start_host
1:  call prepare_vcpi
    jmp start_host

release_all:
    call release_vcpi_pages
    call restore_a20
    call release_xms
nothing:
    ret

# Opens BW.EXE, whose path follows the environment, and seeks to the image.
open_self:
    mov es, [psp_segment]
    mov ds, es:[0x2C]
    xor si, si
1:  inc si
    cmp word ptr [si - 1], 0
    jne 1b
    lea dx, [si + 3]
    mov cs:[path_offset], dx
    mov cs:[environment_segment], ds
    mov ax, 0x3D00
    int 0x21
    push cs
    pop ds
    mov dx, offset cannot_read
    jc refuse
    mov [exe_handle], ax
    mov bx, ax
    mov ax, 0x4200
    xor cx, cx
    mov dx, offset image_file_offset
    int 0x21
    ret

loader_data
needs_386:
    .ascii "Board Warfare needs a 386 or later processor; run it on a newer PC.\r\n$"
needs_newer_dos:
    .ascii "Board Warfare needs DOS 3.3 or later; start the PC with a newer DOS.\r\n$"
needs_service:
    .ascii "Board Warfare needs VCPI or DPMI. On the memory manager's line in CONFIG.SYS,\r\n"
    .ascii "remove NOVCPI; if it is not there, change NOEMS to RAM or remove the line.\r\n$"
needs_a20:
    .ascii "Board Warfare cannot turn on the A20 line; load HIMEM.SYS and try again.\r\n$"
cannot_read:
    .ascii "BW.EXE is damaged or cannot be read; copy it again.\r\n$"

.global launch_ticks, psp_segment, environment_segment, path_offset, route
.balign 4
launch_ticks:        .long 0
psp_segment:         .word 0
loader_segment:      .word 0
environment_segment: .word 0
path_offset:         .word 0
exe_handle:          .word 0
release:             .word nothing
route:               .byte 0                # an index into ROUTES in mod.rs

loader_space
.balign 16
.global loader_stack_top
    .space 2048
loader_stack_top:
