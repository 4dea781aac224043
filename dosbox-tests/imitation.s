# Small programs that make an emulator behave as some real PCs do. For the GNU assembler, with
# one of the symbols below defined. Those that count add to the tally that PROBE.COM prints.

.intel_syntax noprefix
.code16

.set TALLY, 0x4F0                           # a word that the BIOS leaves to programs
.set ORIGIN, 0x100

# Points an interrupt at a handler that ends with `chain`.
.macro hook number, handler
    mov ax, 0x3500 + \number
    int 0x21
    mov [\handler\()_next - start + ORIGIN], bx
    mov [\handler\()_next - start + ORIGIN + 2], es
    mov ah, 0x25
    mov dx, offset \handler - start + ORIGIN
    int 0x21
.endm

.macro chain handler
    .byte 0xEA                              # jmp far
\handler\()_next:
    .long 0
.endm

.macro count
    push ds
    push 0
    pop ds
    inc word ptr [TALLY]
    pop ds
.endm

.macro stay_resident
    mov ax, 0x3100
    mov dx, 0x30
    int 0x21
.endm

.macro set_opl port, register, value
    mov dx, \port
    mov al, \register
    out dx, al
    inc dx
    mov al, \value
    out dx, al
.endm

start:

# A BIOS that leaves A20 off, here after every tick and every call to DOS. Counts each time.
.ifdef A20OFF
    hook 0x08, on_tick
    hook 0x21, on_dos
    stay_resident
on_tick:
    call turn_off
    chain on_tick
on_dos:
    call turn_off
    chain on_dos
turn_off:
    pushf
    push ax
    in al, 0x92
    test al, 2
    jz 1f
    count
    and al, 0xFC
    out 0x92, al
1:  pop ax
    popf
    ret
.endif

# Counts the ticks that find the processor halted.
.ifdef HALTS
    hook 0x08, on_tick
    stay_resident
on_tick:
    push bp
    mov bp, sp
    push ds
    push si
    lds si, [bp + 2]
    cmp word ptr [si - 2], 0x08CD           # CWSDPMI passes ticks on by an INT 8 of its own
    jne 1f
    lds si, [bp + 8]
1:  cmp byte ptr [si - 1], 0xF4             # hlt
    jne 2f
    count
2:  pop si
    pop ds
    pop bp
    chain on_tick
.endif

# The boot sector of a RAM disk that ends at 1,792 KB, whose INT 19h handler has been hidden.
.ifdef RAMDISK
    call enable_a20
    push -1
    pop ds
    mov dword ptr [0x13], 0x53494456        # "VDIS"
    mov byte ptr [0x17], 'K'
    mov word ptr [0x2E], 1792
    ret
.endif

# A mouse driver's vector that points above the first megabyte. It finds no mouse.
.ifdef HIGHMOUS
    call enable_a20
    push -1
    pop ds
    mov byte ptr [0x8000], 0xCF             # iret
    mov ax, 0x2533
    mov dx, 0x8000
    int 0x21
    ret
.endif

# An OPL3 as another game may leave it.
.ifdef OPL3
    set_opl 0x38A, 0x05, 0x01               # its own mode
    set_opl 0x38A, 0x04, 0x3F               # voices of four operators
    set_opl 0x388, 0xBD, 0x20               # drums
    .irp operator, 0x00, 0x03, 0x10, 0x13
    set_opl 0x388, 0xE0+\operator, 0x02     # a wave that sounds an octave higher
    .endr
    ret
.endif

enable_a20:
    in al, 0x92
    or al, 2
    out 0x92, al
    ret
