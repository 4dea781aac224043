# Where the loader enters the 32-bit image.

.purgem call
.purgem ret
.purgem retf

.section .text.entry, "ax"
.code32
image_start:
    sub esp, 12
    push eax
    call {start}

image_fault:
    push ss
    pop ds
    push ss
    pop es
    cld
    call {fault}

.text
