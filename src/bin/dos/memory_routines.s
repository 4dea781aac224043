# The compiler's own versions are plain loops; on a 386 the string instructions are
# several times faster.

.section .text.memory_routines, "ax"
.code32

.global memcpy, memmove, memset, memcmp, bcmp

memmove:
    mov eax, [esp + 4]
    sub eax, [esp + 8]
    cmp eax, [esp + 12]
    jb .Lbackwards                          # the target starts inside the source
memcpy:
    push edi
    mov edx, esi
    mov edi, [esp + 8]
    mov esi, [esp + 12]
    mov eax, [esp + 16]
    mov ecx, eax
    shr ecx, 2
    rep movsd
    and eax, 3
    mov ecx, eax
    rep movsb
.Lcopied:
    mov esi, edx
    pop edi
    mov eax, [esp + 4]
    ret

.Lbackwards:
    push edi
    mov edx, esi
    mov edi, [esp + 8]
    mov esi, [esp + 12]
    mov eax, [esp + 16]
    lea edi, [edi + eax - 1]
    lea esi, [esi + eax - 1]
    mov ecx, eax
    and ecx, 3
    std
    rep movsb
    sub edi, 3
    sub esi, 3
    mov ecx, eax
    shr ecx, 2
    rep movsd
    cld
    jmp .Lcopied

memset:
    push edi
    mov edi, [esp + 8]
    movzx eax, byte ptr [esp + 12]
    imul eax, eax, 0x01010101
    mov edx, [esp + 16]
    mov ecx, edx
    shr ecx, 2
    rep stosd
    and edx, 3
    mov ecx, edx
    rep stosb
    pop edi
    mov eax, [esp + 4]
    ret

memcmp:
bcmp:
    push edi
    mov edx, esi
    mov esi, [esp + 8]
    mov edi, [esp + 12]
    mov ecx, [esp + 16]
    xor eax, eax                            # also the flags for a length of 0
    repe cmpsb
    seta al
    sbb eax, 0
    mov esi, edx
    pop edi
    ret

.text
