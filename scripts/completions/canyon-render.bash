# Bash completion. The program itself knows its options, scenes, presets, views and parameters.
_canyon_render() {
    local word
    COMPREPLY=()
    while IFS=$'\t' read -r word _; do
        [[ $word != "$2"* ]] || COMPREPLY+=("$word")
    done < <("$1" --describe completions -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)

    if [[ ${COMPREPLY[0]:-} == *= ]]; then
        compopt -o nospace 2>/dev/null
    elif [[ ${#COMPREPLY[@]} -gt 0 && $2 != -* && $3 != -* ]]; then
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2") # a scene may be a file too
        compopt -o filenames 2>/dev/null
    fi
    return 0
}
complete -o default -F _canyon_render canyon-render
