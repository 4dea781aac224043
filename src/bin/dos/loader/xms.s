# Extended memory from an XMS driver such as HIMEM.SYS.

loader_code

find_xms:
    mov ax, 0x4300
    int 0x2F
    cmp al, 0x80
    jne 1f
    mov ax, 0x4310
    int 0x2F
    mov [xms_entry], bx
    mov [xms_entry + 2], es
1:  ret

# Returns in EAX the physical address of whole pages for the image, or sets carry.
claim_xms:
    cmp dword ptr [xms_entry], 0
    je 1f
    mov edx, [extended_size]
    shr edx, 10
    add dx, XMS_SLACK_KB
    mov ah, 0x09
    call_far xms_entry
    test ax, ax
    jz 1f
    mov [xms_handle], dx
    inc byte ptr [xms_claimed]
    mov ah, 0x0C
    call_far xms_entry
    test ax, ax
    jz 1f
    push dx
    push bx
    pop eax
    add eax, 0xFFF
    and ax, 0xF000                          # clears carry
    ret
1:  stc
    ret

release_xms:
    cmp byte ptr [xms_claimed], 0
    je 1f
    mov ah, 0x0D
    mov dx, [xms_handle]
    call_far xms_entry
    mov ah, 0x0A
    mov dx, [xms_handle]
    call_far xms_entry
1:  ret

loader_data
.balign 4
xms_entry:   .long 0
xms_handle:  .word 0
xms_claimed: .byte 0
