# The direct switch between real and protected mode, and the tables that it needs.

.set LOADER_CODE, {loader_code}
.set LOADER_DATA, 0x10
.set IMAGE_CODE, 0x18
.set IMAGE_DATA, 0x20
.set LOW_MEMORY, {low_memory}
.set VECTORS, 0x78

.section .loader.text, "ax"
.code16

build_tables:
    movzx eax, word ptr [loader_segment]
    shl eax, 4
    add [gdt_pointer + 2], eax
    add [idt_pointer + 2], eax
    or [gdt + LOADER_CODE + 2], eax
    or [gdt + LOADER_DATA + 2], eax
    mov eax, [image_base]
    mov bx, offset gdt + IMAGE_CODE
    call set_base
    mov bx, offset gdt + IMAGE_DATA
    call set_base

    mov di, offset idt
    mov ax, offset vector_entries
    mov cx, VECTORS
1:  mov [di], ax
    mov word ptr [di + 2], LOADER_CODE
    mov dword ptr [di + 4], 0x8E00
    add ax, 3
    add di, 8
    loop 1b
    ret

# Gives the descriptor at BX the base EAX.
set_base:
    mov [bx + 2], ax
    ror eax, 16
    mov [bx + 4], al
    mov [bx + 7], ah
    ror eax, 16
    ret

# Both switches keep the loader's stack and all general registers but EAX.
enter_protected:
    cli
    lgdt cs:[gdt_pointer]
    lidt cs:[idt_pointer]
    mov eax, cr0
    or al, 1
    mov cr0, eax
    .byte 0xEA                              # jmp far
    .word 1f, LOADER_CODE
1:  mov ax, LOADER_DATA
    mov ds, ax
    mov es, ax
    mov ss, ax
    mov ax, LOW_MEMORY
    mov fs, ax
    push 2                                  # real mode may have left NT set
    popf
    ret

leave_protected:
    cli
    mov ax, LOADER_DATA                     # real mode keeps these 64 KB limits
    mov ds, ax
    mov es, ax
    mov fs, ax
    mov gs, ax
    lidt [real_idt_pointer]
    push word ptr [loader_segment]
    push offset .Lreal
    mov eax, cr0
    and al, 0xFE
    mov cr0, eax
    retf
.Lreal:
    mov ax, cs
    mov ds, ax
    mov es, ax
    mov ss, ax
    ret

# Runs real-mode interrupt BL with the registers in call_registers, and stores them back.
real_interrupt:
    pushad
    push es
    call leave_protected
    call fetch_vector
    mov edi, [call_registers]
    mov esi, [call_registers + 4]
    mov ebp, [call_registers + 8]
    mov ebx, [call_bx]
    mov edx, [call_dx]
    mov ecx, [call_cx]
    push 0x0202
    push cs
    push offset .Lreturned
    push eax
    mov eax, [call_ax]
    mov es, [call_es]
    mov ds, [call_ds]
    retf
.Lreturned:
    pushf
    pop word ptr cs:[call_flags]
    mov cs:[call_ds], ds
    push cs
    pop ds
    mov [call_es], es
    mov [call_registers], edi
    mov [call_registers + 4], esi
    mov [call_registers + 8], ebp
    mov [call_bx], ebx
    mov [call_dx], edx
    mov [call_cx], ecx
    mov [call_ax], eax
    call enter_protected
    pop es
    popad
    nop                                     # early 386s can corrupt EAX after POPAD
    ret

# Returns real-mode vector BL in EAX.
fetch_vector:
    xor bh, bh
    shl bx, 2
    push 0
    pop es
    mov eax, es:[bx]
    ret

# Calls the routine at SI on the loader's stack, from the image's.
on_loader_stack:
    mov dx, ss
    mov ebp, esp
    mov ax, LOADER_DATA
    mov ss, ax
    mov esp, offset loader_stack_top
    mov ds, ax
    push dx
    push ebp
    call si
    pop ebp
    pop dx
    mov ss, dx
    mov esp, ebp
    mov ds, dx
    mov es, dx
    ret

# The image's far call for a real-mode interrupt, number in BL.
.global interrupt_gate
interrupt_gate:
    cli
    pushad
    mov si, offset real_interrupt
    call on_loader_stack
    popad
    sti
    .byte 0x66
    retf

# The image's far call to leave, exit code in BL.
.global exit_gate
exit_gate:
    cli
    mov si, offset .Lexit
    call on_loader_stack
.Lexit:
    push bx
    call leave_protected
    sti
    call release_memory
    pop ax
    mov ah, 0x4C
    int 0x21

# Each entry is a call, so the return address tells which vector it was.
vector_entries:
.rept VECTORS
    call hardware_interrupt
.endr

hardware_interrupt:
    pushad
    push ds
    push es
    mov ax, [esp + 36]
    sub ax, offset vector_entries + 3
    mov bl, 3
    div bl
    mov bl, al
    mov si, offset reflect_interrupt
    call on_loader_stack
    pop es
    pop ds
    popad
    add esp, 2
    iretd

reflect_interrupt:
    call leave_protected
    call fetch_vector
    push 2
    push cs
    push offset enter_protected
    push eax
    retf

.section .loader.data, "aw"
.balign 8
gdt:
    .quad 0
    .quad 0x00009A000000FFFF                # LOADER_CODE: 16-bit, 64 KB
    .quad 0x000092000000FFFF                # LOADER_DATA
    .quad 0x00CF9A000000FFFF                # IMAGE_CODE: 32-bit
    .quad 0x00CF92000000FFFF                # IMAGE_DATA
    .quad 0x00C092000000010F                # LOW_MEMORY: the first 1088 KB
gdt_pointer:      .word gdt_pointer - gdt - 1
                  .long gdt
idt_pointer:      .word VECTORS * 8 - 1
                  .long idt
real_idt_pointer: .word 0x3FF
                  .long 0

# Laid out as `Registers` in real_mode.rs.
.balign 4
.global call_registers
call_registers: .long 0, 0, 0, 0
call_bx:    .long 0
call_dx:    .long 0
call_cx:    .long 0
call_ax:    .long 0
call_flags: .word 0
call_es:    .word 0
call_ds:    .word 0
    .space 14

.section .loader.bss, "aw", @nobits
.balign 8
idt: .space VECTORS * 8

.text
.code32
