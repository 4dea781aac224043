# The descriptors. The loader's own host uses them all; a DPMI host is handed the last three.

.set HOST_CODE, 0x08
.set HOST_DATA, 0x10
.set ALL_MEMORY, 0x18
.set TASK, 0x20
.set VCPI_CODE, 0x28
.set CLIENT_CODE, 0x40
.set CLIENT_DATA, 0x48
.set IMAGE_CODE, 0x50
.set IMAGE_DATA, 0x58
.set LOW_MEMORY, 0x60
.set RING_3, 3

loader_code

# Gives the descriptor at BX the base EAX.
set_base:
    mov [bx + 2], ax
    ror eax, 16
    mov [bx + 4], al
    mov [bx + 7], ah
    ror eax, 16
    ret

loader_data
.balign 8
gdt:
    .quad 0
    .quad 0x00009A000000FFFF                # HOST_CODE: the loader at ring 0, 16-bit
    .quad 0x000092000000FFFF                # HOST_DATA
    .quad 0x00CF92000000FFFF                # ALL_MEMORY
    .quad 0x0000890000000067                # TASK
    .quad 0, 0, 0                           # VCPI_CODE and two more, filled in by the server
    .quad 0x0000FA000000FFFF                # CLIENT_CODE: the loader at ring 3
    .quad 0x0000F2000000FFFF                # CLIENT_DATA
    .word image_last_page, 0, 0xFA00, 0xC0  # IMAGE_CODE: 32-bit
    .word arenas_last_page, 0, 0xF200, 0xC0 # IMAGE_DATA
    .quad 0x004FF2000000FFFF                # LOW_MEMORY: the first megabyte
gdt_end:

# The selectors that the image runs with. A DPMI host gives others.
image_entry:    .long image_start
image_code:     .word IMAGE_CODE + RING_3
image_data:     .word IMAGE_DATA + RING_3
low_memory:     .word LOW_MEMORY + RING_3
