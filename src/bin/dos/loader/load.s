# Reads the image and starts it. This runs in protected mode as the client of a host, DPMI's
# or the loader's own, and asks of it only what the game does: INT 31h function 0300h for a
# real-mode interrupt, and INT 21h function 4Ch to leave.

loader_code

load_image:
    # From here on DOS must not end the program by itself. It restores these two at the end.
    mov ax, 0x2523
    mov dx, offset on_ctrl_c
    call call_dos
    mov ax, 0x2524
    mov dx, offset on_critical_error
    call call_dos

    mov es, [image_data]
    mov edi, offset stack_bottom
    mov ecx, offset image_size
    call clear
    mov edi, [arenas]
    mov ecx, offset arenas_size
    call clear

    # Each piece is an address, a length and the bytes. A length of 0 ends the list.
1:  mov cx, 8
    call read_self
    mov edi, [transfer_buffer]
    mov ecx, [transfer_buffer + 4]
    jecxz 2f
    cmp ecx, {transfer_size}
    ja damaged
    call place_piece
    call read_self
    mov esi, offset transfer_buffer
    mov ax, cx
    shr cx, 2
    rep movsd es:[edi], [esi]
    and ax, 3
    mov cx, ax
    rep movsb es:[edi], [esi]
    jmp 1b

2:  mov ah, 0x3E
    call call_dos
    movzx eax, word ptr [loader_segment]
    mov fs, [low_memory]
    mov dx, es
    mov ds, dx
    mov ss, dx
    mov esp, offset stack_top
    jump_far32 image_entry

# Clears ECX bytes at ES:EDI.
clear:
    shr ecx, 2
    xor eax, eax
    rep stosd es:[edi], eax
    ret

# Turns EDI, where a piece of ECX bytes was linked, into where it belongs.
place_piece:
    cmp edi, offset stack_top
    jb damaged
    mov eax, offset image_end
    cmp edi, eax
    jb 1f
    sub edi, eax
    add edi, [arenas]
    mov eax, offset arenas_size
    add eax, [arenas]
    cmp edi, [arenas]
    jb damaged
1:  sub eax, ecx
    cmp edi, eax
    ja damaged
    ret

# Reads exactly CX bytes of BW.EXE into the transfer buffer.
read_self:
    mov ah, 0x3F
    mov dx, offset transfer_buffer
    call call_dos
    test byte ptr [call_flags], 1
    jnz damaged
    cmp [call_ax], cx
    jne damaged
    ret

damaged:
    mov dx, offset cannot_read
# As refuse, for a client.
refuse_as_client:
    mov ah, 0x09
    call call_dos
    mov ax, 0x4C03
    int 0x21

# Calls DOS with AX, CX and DX, the handle of BW.EXE in BX and the loader's segment in DS.
call_dos:
    push es
    push ecx
    push edi
    mov [call_ax], ax
    mov [call_cx], cx
    mov [call_dx], dx
    mov ax, [exe_handle]
    mov [call_bx], ax
    mov ax, [loader_segment]
    mov [call_ds], ax
    mov [call_ss], ax
    mov word ptr [call_sp], offset host_stack_top
    push ds
    pop es
    mov edi, offset call_registers
    mov ax, 0x0300
    mov bx, 0x21
    xor cx, cx
    int 0x31
    pop edi
    pop ecx
    pop es
    ret

# Makes a faulting image resume in image_fault, on an empty stack that holds the exception's
# number, from EAX, its address and the old ESP. SS:EBP points to the saved EIP, CS, EFLAGS,
# ESP and SS.
redirect_fault:
    push ds
    mov ds, cs:[image_data]
    mov edx, offset stack_top - 16
    mov [edx], eax
    mov eax, offset image_fault
    xchg eax, [ebp]
    mov [edx + 4], eax
    mov ax, cs:[image_code]
    mov [ebp + 4], ax
    mov eax, edx
    xchg eax, [ebp + 12]
    mov [edx + 8], eax
    mov [ebp + 16], ds
    pop ds
    ret

loader_data
# Laid out as `Registers` in real_mode.rs.
.balign 4
call_registers:
call_di:    .long 0
call_si:    .long 0
call_bp:    .long 0, 0
call_bx:    .long 0
call_dx:    .long 0
call_cx:    .long 0
call_ax:    .long 0
call_flags: .word 0
call_es:    .word 0
call_ds:    .word 0, 0, 0, 0, 0
call_sp:    .word 0
call_ss:    .word 0

loader_space
.balign 16
.global transfer_buffer
transfer_buffer: .space {transfer_size}
