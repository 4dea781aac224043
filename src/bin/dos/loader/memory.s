# Where the program goes. The image, which is its stack, code and constants, lies in extended
# memory. The arenas lie in conventional memory, or after the image if DOS has no room for them.

.set PAGE, 4096
.set XMS_SLACK_KB, 3                        # a block starts on any kilobyte, a page does not

loader_code

claim_arenas:
    mov ah, 0x48
    mov bx, offset arenas_paragraphs
    int 0x21
    jnc keep_arenas_low
    ret

# Notes that the arenas have the real-mode segment AX.
keep_arenas_low:
    movzx eax, ax
    shl eax, 4
    mov [low_arenas], eax
    mov dword ptr [extended_size], offset image_size
    ret

# Gives the image's descriptors the base EAX. Arenas below it are reached by an offset that
# wraps round at 4 GB.
place_image:
    mov bx, offset gdt + IMAGE_CODE
    call set_base
    mov bx, offset gdt + IMAGE_DATA
    call set_base
    mov ecx, [low_arenas]
    jecxz 1f
    sub ecx, eax
    mov [arenas], ecx
    mov word ptr [bx], 0xFFFF
    or byte ptr [bx + 6], 0x0F
1:  ret

refuse_for_memory:
    mov ax, offset image_kb + XMS_SLACK_KB
    call word_memory_refusal
    jmp refuse

# Returns in DX the sentence for the memory that is short. The image needs AX KB.
word_memory_refusal:
    mov si, offset needs_extended
    mov di, offset .Lextended_kb
    cmp dword ptr [low_arenas], 0
    jne 1f
    mov di, offset .Lbeside_kb
    call put_number
    mov si, offset needs_conventional
    mov di, offset .Lconventional_kb
    mov ax, offset conventional_kb
1:  mov dx, si
# Writes AX as three digits that end before DI.
put_number:
    mov cx, 0x0A03
2:  div ch
    add ah, '0'
    dec di
    mov [di], ah
    xor ah, ah
    dec cl
    jnz 2b
    ret

loader_data
needs_extended:
    .ascii "Board Warfare needs 000"
.Lextended_kb:
    .ascii " KB of free extended memory (a PC with 2 MB has enough);\r\n"
    .ascii "remove a disk cache or RAM disk and restart.\r\n$"
needs_conventional:
    .ascii "Board Warfare needs 000"
.Lconventional_kb:
    .ascii " KB of free conventional memory beside 000"
.Lbeside_kb:
    .ascii " KB of extended;\r\nunload a resident program and try again.\r\n$"

.balign 4
.global arenas, low_arenas
arenas:        .long image_end              # their offset in the image's segment
low_arenas:    .long 0                      # their linear address, if in conventional memory
extended_size: .long image_and_arenas_size
