"""The linker, which says which mentions and voices of a text corefer. It learns from LitBank and GUM."""
