# The A20 line, without which every second megabyte mirrors the one below. Each method takes
# 1 in DL for on and 0 for off.

loader_code

enable_a20:
    call test_a20
    setnz [a20_was_on]
    # The driver counts its users, so it is told even if the line is on.
    mov si, offset a20_methods
    cmp dword ptr [xms_entry], 0
    jne 1f
    cmp byte ptr [a20_was_on], 0
    jne 3f
    lodsw
1:  lodsw
    mov [a20_method], ax
    push si
    mov dl, 1
    call_near a20_method
    pop si
    mov cx, 0x1000                          # the keyboard controller takes its time
2:  in al, 0x61
    call test_a20
    jnz 3f
    loop 2b
    cmp si, offset a20_methods_end
    jb 1b
    mov dx, offset needs_a20
    jmp refuse
3:  ret

restore_a20:
    xor dl, dl
    call_near a20_method
    cmp byte ptr [a20_was_on], 0
    je 1f
    call test_a20
    jnz 1f
    mov dl, 1                               # the driver had not counted whoever turned it on
    call_near a20_method
1:  ret

# Sets the zero flag if the line is off: a change at 0000:0200 then shows at FFFF:0210.
test_a20:
    push 0
    pop es
    push -1
    pop fs
    cli
    mov ax, fs:[0x210]
    not word ptr es:[0x200]
    xor ax, fs:[0x210]
    not word ptr es:[0x200]
    sti
    inc ax
    ret

a20_by_xms:
    mov ah, 0x06
    sub ah, dl
    call_far xms_entry
    ret

a20_by_bios:
    mov ah, 0x24
    mov al, dl
    int 0x15
    ret

a20_by_keyboard_controller:
    cli
    call wait_for_controller
    mov al, 0xD1                            # write the output port
    out 0x64, al
    call wait_for_controller
    mov al, dl
    add al, al
    or al, 0xDD
    out 0x60, al
    call wait_for_controller
    mov al, 0xFF                            # does nothing, but USB emulation expects it
    out 0x64, al
    call wait_for_controller
    sti
    ret

wait_for_controller:
    xor cx, cx
1:  in al, 0x64
    test al, 2
    loopne 1b
    ret

a20_by_port_92:
    in al, 0x92
    and al, 0xFC                            # bit 0 would reset the PC
    add dl, dl
    or al, dl
    out 0x92, al
    ret

loader_data
.balign 2
a20_methods: .word a20_by_xms, a20_by_bios, a20_by_keyboard_controller, a20_by_port_92
a20_methods_end:
a20_method:  .word nothing
a20_was_on:  .byte 0
