/* Compiles a text file into the program. The Makefile must make the object depend on it. */
#pragma once

#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n.byte 0\n.popsection");        \
    extern const char name[] /* NOLINT(bugprone-macro-parentheses) */
