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

# Claims enough for the image, or else the largest block. Returns the physical address of its
# whole pages in EAX, and their number in BX, which may be 0.
claim_xms:
    cmp dword ptr [xms_entry], 0
    je 2f
    mov esi, [extended_size]
    shr esi, 10
    add si, XMS_SLACK_KB
    call allocate_xms
    jnz 1f
    mov ah, 0x08
    call_far xms_entry
    cmp ax, si
    jae 2f
    cmp ax, XMS_SLACK_KB
    jbe 2f
    mov si, ax
    call allocate_xms
    jz 2f
1:  mov [xms_handle], dx
    inc byte ptr [xms_claimed]
    mov ah, 0x0C
    call_far xms_entry
    test ax, ax
    jz 2f
    push dx
    push bx
    pop eax
    add eax, PAGE - 1
    and ax, 0xF000
    mov [extended_found_kb], si
    lea bx, [si - XMS_SLACK_KB]
    shr bx, 2
    ret
2:  xor bx, bx
    ret

# Asks for SI KB. Returns the handle in DX, or sets the zero flag.
allocate_xms:
    mov ah, 0x09
    mov dx, si
    call_far xms_entry
    test ax, ax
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
