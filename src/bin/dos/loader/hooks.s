# Real-mode handlers. Each only leaves a note in the loader's segment for the game to find,
# so no 32-bit code ever runs inside an interrupt.

loader_code

# INT 23h. DOS then repeats the interrupted call: make a wait for typed input end at once.
on_ctrl_c:
    cmp ah, 0x3F
    jne on_ctrl_break
    test bx, bx
    jnz on_ctrl_break
    xor cx, cx
# INT 1Bh.
.global on_ctrl_break
on_ctrl_break:
    mov byte ptr cs:[break_pressed], 1
    iret16

# INT 24h. Notes the device's error, plus one, and answers "Fail".
on_critical_error:
    mov ax, di
    inc ax
    mov cs:[critical_error], al
    mov al, 3
    iret16

# Called by the mouse driver with the events in AX, the buttons in BX and the place in CX, DX.
# Anything but a plain move joins the queue, laid out as `Click` in mouse.rs.
.global on_mouse
on_mouse:
    push ds
    push si
    push cs
    pop ds
    mov [pointer_place], cx
    mov [pointer_place + 2], dx
    test al, 0x1E
    jz 1f
    mov ah, bl
    mov bl, [clicks_queued]
    mov si, bx
    sub bl, [clicks_taken]
    cmp bl, {click_queue}
    jae 1f
    and si, {click_queue} - 1
    shl si, 3
    mov [si + clicks], ax
    mov [si + clicks + 4], cx
    mov [si + clicks + 6], dx
    push 0x40
    pop ds
    mov ax, [0x1C]                          # the end of the BIOS's key queue
    mov cs:[si + clicks + 2], ax
    inc byte ptr cs:[clicks_queued]
1:  pop si
    pop ds
    retf

# Called by the game. Gives the time to a multitasker, or if none answers, halts until the next
# interrupt: the clock's at the latest.
.global on_sleep
on_sleep:
    mov ax, 0x1680
    int 0x2F
    test al, al
    jz 1f
    sti
    hlt
1:  iret16

loader_data
.balign 4
.global pointer_place, break_pressed, critical_error, clicks_queued, clicks_taken
pointer_place:  .long -1                    # nowhere, until the mouse first stirs
break_pressed:  .byte 0
critical_error: .byte 0
clicks_queued:  .byte 0
clicks_taken:   .byte 0

loader_space
.global clicks
clicks: .space {click_queue} * 8
