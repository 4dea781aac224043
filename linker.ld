/* BW.EXE is an MZ header, a 16-bit loader, and a 32-bit image that the loader reads into
   extended memory. Loader and image each run in segments based at their own address 0,
   so nothing needs relocating. */
ENTRY(loader_start)

STACK_SIZE = 32K;

SECTIONS
{
    . = 0;
    .loader.text : { KEEP(*(.loader.text .loader.text.*)) }
    .loader.data : ALIGN(16) { KEEP(*(.loader.data)) . = ALIGN(16); }
    loader_file_end = .;
    .loader.bss (NOLOAD) : { KEEP(*(.loader.bss)) . = ALIGN(16); }
    loader_end = .;

    /* The image's stack lies below its code, so an overflow leaves the segment
       instead of running into data. */
    . = STACK_SIZE;
    stack_top = .;
    .text : { KEEP(*(.text.entry)) *(.text .text.*) }
    .rodata : ALIGN(4) { *(.rodata .rodata.*) }
    .data : ALIGN(4) { *(.data .data.*) *(.got .got.*) }
    .bss (NOLOAD) : ALIGN(4) { *(.bss .bss.*) *(COMMON) . = ALIGN(4096); }
    image_end = .;
    image_limit = image_end - 1;
    image_kb = image_end / 1024;
    image_pages = image_end / 4096;

    MZ_HEADER_SIZE = 32;
    image_file_offset = MZ_HEADER_SIZE + loader_file_end;
    .mz 0 (INFO) :
    {
        SHORT(0x5A4D)                               /* "MZ" */
        SHORT(image_file_offset % 512)              /* DOS loads the loader alone */
        SHORT((image_file_offset + 511) / 512)
        SHORT(0)                                    /* relocations */
        SHORT(MZ_HEADER_SIZE / 16)
        SHORT((loader_end - loader_file_end) / 16)  /* least and most extra paragraphs */
        SHORT((loader_end - loader_file_end) / 16)
        SHORT(0) SHORT(loader_stack_top)            /* SS:SP */
        SHORT(0)                                    /* checksum */
        SHORT(loader_start) SHORT(0)                /* CS:IP */
        SHORT(0x1C) SHORT(0) LONG(0)
    }

    /DISCARD/ : { *(.eh_frame*) *(.comment) *(.note*) }
}
