# The entry from DOS: checks the machine, finds extended memory, and starts the image.

.section .loader.text, "ax"
.code16

.global loader_start
loader_start:
    cld
    push cs
    pop ds
    mov [psp_segment], es
    mov [loader_segment], cs

    # Up to the 286, bits 12 to 15 of FLAGS are stuck.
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
    je 1f
    jmp refuse
1:
    mov dx, offset needs_real_mode
    smsw ax
    test al, 1
    jnz refuse

    call open_self
    call claim_memory
    call build_tables
    call enter_protected
    call load_image

    mov ax, IMAGE_DATA
    mov ds, ax
    mov es, ax
    mov ss, ax
    mov esp, offset stack_top
    movzx eax, word ptr cs:[loader_segment]
    movzx edx, word ptr cs:[psp_segment]
    .byte 0x66, 0xEA                        # jmp far IMAGE_CODE:image_start
    .long image_start
    .word IMAGE_CODE

# Prints the sentence at DX and leaves with exit code 3.
refuse:
    mov ah, 0x09
    int 0x21
    mov ax, 0x4C03
    int 0x21

# Opens BW.EXE, whose path follows the environment, and seeks to the image.
open_self:
    push ds
    mov es, [psp_segment]
    mov ds, es:[0x2C]
    xor si, si
1:  inc si
    cmp word ptr [si - 1], 0
    jne 1b
    lea dx, [si + 3]
    mov cs:[path_pointer], dx
    mov cs:[path_pointer + 2], ds
    mov ax, 0x3D00
    int 0x21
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

# Sets image_base from XMS or, with no driver, from the top of what INT 15h reports.
claim_memory:
    mov ax, 0x4300
    int 0x2F
    cmp al, 0x80
    jne 1f
    mov ax, 0x4310
    int 0x2F
    mov [xms_entry], bx
    mov [xms_entry + 2], es
    mov ah, 0x09
    mov dx, offset image_kb
    call call_xms
    test ax, ax
    jz 2f
    mov [xms_handle], dx
    mov ah, 0x0C
    call call_xms
    mov [image_base], bx
    mov [image_base + 2], dx
    mov ah, 0x05
    jmp call_xms
1:  mov ah, 0x88
    int 0x15
    mov dx, offset image_kb
    sub ax, dx
    jb 2f
    movzx eax, ax
    shl eax, 10
    add eax, 0x100000
    mov [image_base], eax
    in al, 0x92
    or al, 2
    and al, 0xFE
    out 0x92, al
    ret
2:  mov dx, offset needs_memory
    jmp refuse

release_memory:
    cmp dword ptr [xms_entry], 0
    je 1f
    mov ah, 0x06
    call call_xms
    mov ah, 0x0D
    mov dx, [xms_handle]
    call call_xms
    mov ah, 0x0A
    mov dx, [xms_handle]
    call call_xms
1:  ret

call_xms:
    push cs
    push offset .Lxms_done
    push dword ptr [xms_entry]
    retf
.Lxms_done:
    ret

# Clears the image, then reads its pieces: each an address, a length and the bytes.
# A length of 0 ends the list. Runs in protected mode.
load_image:
    mov ax, IMAGE_DATA
    mov es, ax
    xor edi, edi
    mov ecx, offset image_end
    shr ecx, 2
    xor eax, eax
    rep stosd es:[edi], eax
1:  mov cx, 8
    call read_self
    mov edi, [transfer_buffer]
    mov ecx, [transfer_buffer + 4]
    jcxz 2f
    call read_self
    mov esi, offset transfer_buffer
    rep movsb es:[edi], [esi]
    jmp 1b
2:  mov byte ptr [call_ax + 1], 0x3E
    jmp call_dos_on_self

# Reads exactly CX bytes of BW.EXE into the transfer buffer.
read_self:
    mov byte ptr [call_ax + 1], 0x3F
    mov [call_cx], cx
    call call_dos_on_self
    cmp [call_ax], cx
    jne 1f
    ret
1:  call leave_protected
    call release_memory
    mov dx, offset cannot_read
    jmp refuse

call_dos_on_self:
    push word ptr [exe_handle]
    pop word ptr [call_bx]
    mov word ptr [call_dx], offset transfer_buffer
    push word ptr [loader_segment]
    pop word ptr [call_ds]
    mov bl, 0x21
    jmp real_interrupt

.section .loader.data, "aw"
needs_386:       .ascii "Board Warfare needs a 386 or later processor; run it on a newer PC.\r\n$"
needs_real_mode: .ascii "Board Warfare cannot run under this memory manager; start DOS without it.\r\n$"
needs_memory:    .ascii "Board Warfare needs more free extended memory; remove a disk cache or RAM disk.\r\n$"
cannot_read:     .ascii "BW.EXE is damaged or cannot be read; copy it again.\r\n$"
.balign 4
xms_entry:      .long 0
image_base:     .long 0
xms_handle:     .word 0
exe_handle:     .word 0
.global psp_segment, path_pointer
path_pointer: .long 0
psp_segment:    .word 0
loader_segment: .word 0

.section .loader.bss, "aw", @nobits
.balign 16
.global transfer_buffer, loader_stack_top
transfer_buffer: .space {transfer_size}
    .space 4096
loader_stack_top:
