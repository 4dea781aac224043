# The page tables of the loader's own host. One maps the first megabyte and one the image.
# Nothing is mapped below the stack, so an overflow faults even in an emulator, which checks
# no segment limits.

.set PRESENT_FOR_RING_3, 7
.set IMAGE_TABLE, 2                         # its entry in the directory
.set IMAGE_LINEAR, IMAGE_TABLE * 1024 * PAGE

loader_code

# Sets page_tables and ES to the segment of three pages: two empty tables, then their directory.
build_page_directory:
    mov ax, offset page_space
    shr ax, 4
    add ax, [loader_segment]
    add ax, PAGE / 16 - 1
    shr ax, 8
    mov bp, ax
    shl ax, 8
    mov [page_tables], ax
    mov es, ax
    xor di, di
    xor ax, ax
    mov cx, 3 * PAGE / 2
    rep stosw
    call next_physical_page
    or dl, PRESENT_FOR_RING_3
    mov es:[2 * PAGE], edx
    call next_physical_page
    or dl, PRESENT_FOR_RING_3
    mov es:[2 * PAGE + 4 * IMAGE_TABLE], edx
    call next_physical_page
    mov [page_directory], edx
    mov eax, IMAGE_LINEAR
    sub eax, offset stack_bottom
    jmp place_image

# Returns in EDX where page BP of the first megabyte really lies, and steps BP on.
next_physical_page:
    movzx edx, bp
    shl edx, 12
    cmp byte ptr [route], {vcpi}
    jne 1f
    mov cx, bp
    mov ax, 0xDE06
    int 0x67
    and dx, 0xF000
1:  inc bp
    ret

# Points ES:DI at the image's entries, and returns their number in CX. Keeps EAX and BX.
image_entries:
    mov es, [page_tables]
    mov di, PAGE
    mov ecx, [extended_size]
    shr ecx, 12
    ret

# Fills CX entries at ES:DI with the pages from the physical address EAX on.
map_pages:
    jcxz 2f
    or al, PRESENT_FOR_RING_3
1:  stosd
    add eax, PAGE
    loop 1b
2:  ret

loader_data
.balign 2
page_tables: .word 0

loader_space
.balign 16
page_space: .space 4 * PAGE                 # one more, to align them
