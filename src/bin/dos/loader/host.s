# The loader's own host, for a PC without DPMI. It runs at ring 0 with interrupts off, and
# the game at ring 3. So every interrupt starts on an empty host stack, even after the game's
# has overflowed, and the depth tells an exception, which pushes an error code, from the IRQ
# with the same number. The interrupt controllers need never be touched.
#
# direct.s or vcpi.s supplies the switches. Both keep SP and every general register but EAX
# and ESI, and arrive with DS and SS on the loader and interrupts off.

.set VECTORS, 256
.set NMI, 2
.set FIRST_IRQ, 8
.set INTERRUPT_GATE, 0x8E00
.set OPEN_TO_RING_3, 0x60
.set CLIENT_FLAGS, 0x3202                   # interrupts on, all ports allowed
.set SAVED, 38                              # bytes that on_interrupt pushes
.set FRAME, 20                              # bytes that the processor pushes
.set CALL_IP, 42                            # its place in a real-mode call's registers

loader_code

start_host:
    call build_tables
    call_near to_protected
    mov eax, CLIENT_DATA + RING_3
    mov ds, ax
    mov es, ax
    push eax
    mov ax, offset loader_stack_top
    push eax
    mov ax, CLIENT_FLAGS
    push eax
    mov ax, CLIENT_CODE + RING_3
    push eax
    mov ax, offset load_image
    push eax
    iretd

build_tables:
    movzx eax, word ptr [loader_segment]
    shl eax, 4
    add [gdt_pointer + 2], eax
    add [idt_pointer + 2], eax
    or [gdt + HOST_CODE + 2], eax
    or [gdt + HOST_DATA + 2], eax
    or [gdt + CLIENT_CODE + 2], eax
    or [gdt + CLIENT_DATA + 2], eax
    add eax, offset task_state
    or [gdt + TASK + 2], eax

    mov di, offset idt
    mov ax, offset vector_entries
    mov cx, VECTORS
1:  mov [di], ax
    mov word ptr [di + 2], HOST_CODE
    mov dword ptr [di + 4], INTERRUPT_GATE
    add ax, 3
    add di, 8
    loop 1b
    or byte ptr [idt + 0x21 * 8 + 5], OPEN_TO_RING_3
    or byte ptr [idt + 0x31 * 8 + 5], OPEN_TO_RING_3
    ret

# The end of either switch into protected mode.
load_host_segments:
    mov ax, HOST_DATA
    mov ss, ax
    mov ds, ax
    mov es, ax
    mov fs, ax
    mov gs, ax
    movzx esp, word ptr [switch_sp]
    push 2                                  # real mode may have left NT set
    popf
    ret

# Each entry is a call, so the return address tells which vector it was.
vector_entries:
.rept VECTORS
    call on_interrupt
.endr

on_interrupt:
    pushad
    push ds
    push es
    push fs
    cld
    movzx esp, sp
    mov bp, sp
    mov dx, ax
    mov ax, HOST_DATA
    mov ds, ax
    mov ax, [bp + SAVED]
    sub ax, offset vector_entries + 3
    mov cl, 3
    div cl

    cmp al, 0x31
    je call_for_client
    cmp al, 0x21
    je end_client
    cmp al, NMI
    je reflect
    cmp al, FIRST_IRQ
    jb exception
    cmp sp, offset host_stack_top - FRAME - 2 - SAVED
    jne exception

reflect:
    mov bl, al
    call_near to_real
    call fetch_vector
    push 2
    call_far real_handler
    call_near to_protected
resume:
    pop fs
    pop es
    pop ds
    popad
    nop                                     # early 386s can corrupt EAX after POPAD
    add sp, 2                               # not the stack's top: an NMI may strike the host
    iretd

# The image starts afresh in image_fault, which needs none of its registers but FS.
exception:
    movzx eax, al
    mov ebp, offset host_stack_top - FRAME
    call redirect_fault
    mov sp, bp
    iretd

# INT 21h, with the exit code in DL.
end_client:
    call_near to_real
    sti
    mov al, dl
    jmp leave_to_dos

# INT 31h: runs real-mode code with the registers at ES:EDI, and stores them back. Function 0300h
# runs interrupt BL, and 0302h the handler at the registers' CS:IP.
call_for_client:
    mov ebp, es:[edi + CALL_IP]
    push es
    push edi
    mov esi, edi
    mov edi, offset call_registers
    push es
    pop fs
    push ds
    pop es
    mov ecx, 10
    string32 rep movsd es:[edi], fs:[esi]

    call_near to_real
    mov [real_handler], ebp
    cmp dx, 0x0302
    je 1f
    call fetch_vector
1:  mov edi, [call_di]
    mov esi, [call_si]
    mov ebp, [call_bp]
    mov ebx, [call_bx]
    mov edx, [call_dx]
    mov ecx, [call_cx]
    mov eax, [call_ax]
    mov es, [call_es]
    mov ds, [call_ds]
    push 0x0202
    call_far real_handler
    pushf
    pop word ptr cs:[call_flags]
    mov cs:[call_ds], ds
    push cs
    pop ds
    mov [call_es], es
    mov [call_di], edi
    mov [call_si], esi
    mov [call_bp], ebp
    mov [call_bx], ebx
    mov [call_dx], edx
    mov [call_cx], ecx
    mov [call_ax], eax
    call_near to_protected

    pop edi
    pop es
    mov esi, offset call_registers
    mov ecx, 10
    string32 rep movsd es:[edi], [esi]
    jmp resume

# Copies real-mode vector BL to real_handler.
fetch_vector:
    xor bh, bh
    shl bx, 2
    push 0
    pop es
    mov eax, es:[bx]
    mov [real_handler], eax
    ret

loader_data
.balign 4
real_handler: .long 0
to_protected: .word 0
to_real:      .word 0
switch_sp:    .word 0
gdt_pointer:  .word gdt_end - gdt - 1
              .long gdt
idt_pointer:  .word VECTORS * 8 - 1
              .long idt

# Only the stack for ring 0 matters.
.balign 4
task_state:   .long 0, host_stack_top, HOST_DATA
              .space 90
              .word 104                     # no port map

loader_space
.balign 16
idt: .space VECTORS * 8
# Real-mode calls and interrupts run on it too, under DPMI as well.
.global host_stack_top
    .space 4096
host_stack_top:
