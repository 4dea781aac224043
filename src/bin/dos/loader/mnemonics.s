# In Intel syntax LLVM gives these three a 32-bit operand even in .code16.

.macro call target
.ifc \target, si
    .byte 0xFF, 0xD6
.else
    .byte 0xE8
    .word \target - . - 2
.endif
.endm

.macro ret
    .byte 0xC3
.endm

.macro retf
    .byte 0xCB
.endm
