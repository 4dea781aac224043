# The A20 line, without which every second megabyte mirrors the one below. Each method takes
# 1 in DL for on and 0 for off.

loader_code

enable_a20:
    call test_a20
    sti
    setnz [a20_was_on]
    cmp dword ptr [xms_entry], 0
    je 1f
    # The driver counts its users, so it is told even if the line is on.
    mov word ptr [a20_driver], offset a20_by_xms
    mov dl, 1
    call a20_by_xms
1:  call test_a20
    jnz 2f
    call try_a20_methods
2:  sti
    mov dx, offset needs_a20
    jz refuse
    ret

# Some BIOSes turn the line off after they copy extended memory, as for a RAM disk. Returns with
# the line on and interrupts off, so that it stays on. Keeps the general registers.
keep_a20_on:
    push ax
    call test_a20
    pop ax
    jnz 2f
    pushad
1:  call try_a20_methods
    jz 1b                                   # an interrupt during the BIOS's method can undo it
    popad
    nop                                     # early 386s can corrupt EAX after POPAD
2:  ret

# Starts with the method that last worked. Ends as test_a20 does.
try_a20_methods:
    mov si, [a20_choice]
    mov ax, [si]
    mov [a20_method], ax
    mov dl, 1
    call_near a20_method
    mov cx, 0x1000                          # the keyboard controller takes its time
1:  in al, 0x61
    call test_a20
    loope 1b
    jnz 2f
    add word ptr [a20_choice], 2
    cmp word ptr [a20_choice], offset a20_methods_end
    jne try_a20_methods
    mov word ptr [a20_choice], offset a20_methods
2:  ret

restore_a20:
    xor dl, dl
    call_near a20_driver
    cmp byte ptr [a20_was_on], 0
    jne 1f
    xor dl, dl
    call_near a20_method
    jmp 2f
1:  call test_a20
    jnz 2f
    mov dl, 1                               # the driver had not counted whoever turned it on
    call_near a20_driver
2:  sti
    ret

# Turns interrupts off, and sets the zero flag if the line is off: a change at 0000:0200 then
# shows at FFFF:0210.
test_a20:
    cli
    push 0
    pop es
    push -1
    pop fs
    mov ax, fs:[0x210]
    not word ptr es:[0x200]
    xor ax, fs:[0x210]
    not word ptr es:[0x200]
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
    # and on into the last wait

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
a20_methods: .word a20_by_bios, a20_by_keyboard_controller, a20_by_port_92
a20_methods_end:
a20_choice:  .word a20_methods              # the entry to try first
a20_method:  .word nothing                  # the one last tried
a20_driver:  .word nothing
a20_was_on:  .byte 0
