# PROBE.COM prints the state of the PC that a program might leave changed, one value a line.
# Comparing two runs shows what happened in between. For the GNU assembler.

.intel_syntax noprefix
.code16

# Prints EAX under a name.
.macro show name
    call print
    .asciz "\name"
.endm

start:
    xor ax, ax
    mov fs, ax
    xor bp, bp
1:  mov eax, fs:[bp]
    show vector
    add bp, 4
    cmp bp, 0x400
    jb 1b

    xor eax, eax
    in al, 0xA1
    mov ah, al
    in al, 0x21
    show interrupt-masks
    mov al, 0xE2
    out 0x43, al
    in al, 0x40
    and eax, 0x3F
    show timer-mode
    in al, 0x61
    and eax, 3
    show speaker
    smsw ax
    and eax, 1
    show virtual-8086

    push -1
    pop gs
    cli
    mov ax, gs:[0x210]
    not word ptr fs:[0x200]
    cmp ax, gs:[0x210]
    not word ptr fs:[0x200]
    sti
    sete al
    movzx eax, al
    show a20

    mov al, fs:[0x449]
    show video-mode
    mov al, fs:[0x484]
    show last-text-row
    mov ax, fs:[0x460]
    show cursor-shape

    mov ax, fs:[0x33 * 4 + 2]
    test ax, ax
    jz 1f
    call swap_mouse_handler
    movzx eax, cx
    show mouse-events

1:  push cs
    pop es
    mov ah, 0x4A                            # shrink, and see how large a block is left
    mov bx, 0x1000
    int 0x21
    mov ah, 0x48
    mov bx, 0xFFFF
    int 0x21
    movzx eax, bx
    show free-paragraphs
    mov ah, 0x88
    int 0x15
    movzx eax, ax
    show bios-kb

    mov ax, 0x4300
    int 0x2F
    cmp al, 0x80
    jne 1f
    mov ax, 0x4310
    int 0x2F
    push cs
    push offset 2f - start + 0x100
    push es
    push bx
    mov ah, 0x08
    retf
2:  movzx eax, dx
    show xms-kb

1:  smsw ax
    test al, 1
    jz 1f
    xor edx, edx
    mov ax, 0xDE03
    int 0x67
    mov eax, edx
    show vcpi-pages

1:  movzx eax, word ptr fs:[0x4F0]          # what a program of imitation.s has counted
    show tally

    # The clocks: DOS's in ticks, and the battery-backed one as hours, minutes and seconds.
    mov ah, 0x02
    int 0x1A
    movzx eax, cx
    shl eax, 8
    mov al, dh
    show clock-battery
    mov eax, fs:[0x46C]
    show clock-ticks
    mov ax, 0x4C00
    int 0x21

# Removes the mouse driver's event handler, and returns its event mask in CX.
swap_mouse_handler:
    mov ax, 0x14
    xor cx, cx
    xor dx, dx
    mov es, dx
    int 0x33
    ret

# The name follows the call.
print:
    pop si
    push eax
1:  lodsb
    test al, al
    jz 2f
    call put
    jmp 1b
2:  mov al, ' '
    call put
    pop ebx
    mov cx, 8
3:  rol ebx, 4
    mov al, bl
    and al, 15
    cmp al, 10                              # a digit's value to its character
    sbb al, 0x69
    das
    call put
    loop 3b
    mov al, 13
    call put
    mov al, 10
    call put
    xor eax, eax
    jmp si

put:
    mov dl, al
    mov ah, 0x02
    int 0x21
    ret
