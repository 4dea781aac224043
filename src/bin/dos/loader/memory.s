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
    mov ax, offset arenas_paragraphs + 63   # DOS has only BX of them
    sub ax, bx
    shr ax, 6
    sub [conventional_found_kb], ax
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

# Names each kind of memory that is short.
refuse_for_memory:
    mov di, offset transfer_buffer
    mov ax, offset image_kb + XMS_SLACK_KB
    mov bx, [extended_found_kb]
    cmp bx, ax
    jae 1f
    call append_extended_shortage
1:  cmp dword ptr [low_arenas], 0
    jne 2f
    mov ax, offset conventional_kb
    mov bx, [conventional_found_kb]
    mov si, offset needs_conventional
    call append_text
2:  mov dx, offset transfer_buffer
    jmp refuse

# Writes at DI that AX KB are needed and BX were found, and what may hold the rest on this route.
append_extended_shortage:
    mov si, offset needs_extended
    call append_text
    movzx si, byte ptr [route]
    add si, si
    mov si, [si + advice_by_route]
# Copies the text at SI to DI, and leaves DI on its closing $. AX and BX stand in for two % signs.
append_text:
    mov cl, [si]
    inc si
    cmp cl, '%'
    jne 1f
    call append_number
    mov ax, bx
    jmp append_text
1:  mov [di], cl
    inc di
    cmp cl, '$'
    jne append_text
    dec di
    ret

# Writes AX in decimal at DI, and steps DI on.
append_number:
    xor dx, dx
    mov cx, 10
    div cx
    push dx
    test ax, ax
    jz 1f
    call append_number
1:  pop ax
    add al, '0'
    mov [di], al
    inc di
    ret

loader_data
needs_extended:
    .ascii "Board Warfare needs % KB of free extended memory and found % KB. Add RAM,\r\n$"
advice_without_manager:
    .ascii "or shrink or remove any disk cache or RAM disk.\r\n$"
advice_under_vcpi:
    .ascii "or remove the memory manager (such as EMM386), or any disk cache or RAM disk.\r\n$"
advice_under_dpmi:
    .ascii "or unload the DPMI host, a memory manager, a disk cache or a resident program.\r\n$"
needs_conventional:
    .ascii "Board Warfare needs % KB of free conventional memory and found % KB.\r\n"
    .ascii "Unload a resident program or a driver.\r\n$"

.balign 2
advice_by_route:
    .word advice_without_manager, advice_without_manager, advice_under_vcpi, advice_under_dpmi
extended_found_kb:     .word 0
conventional_found_kb: .word conventional_kb

.balign 4
.global arenas, low_arenas
arenas:        .long image_end              # their offset in the image's segment
low_arenas:    .long 0                      # their linear address, if in conventional memory
extended_size: .long image_and_arenas_size
