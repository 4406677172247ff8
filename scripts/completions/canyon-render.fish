# The program itself knows its options, scenes, presets, views and parameters.
function __canyon_render_choices
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    $words[1] --describe completions -- $words[2..] "$current" 2>/dev/null
end
complete -c canyon-render -a '(__canyon_render_choices)'
complete -c canyon-render -f -n 'contains -- (commandline -opc)[-1] --set --preset --view --device'
