#compdef canyon-render
# The program itself knows its options, scenes, presets, views and parameters.
local -a choices ending
choices=(${(f)"$($words[1] --describe completions -- "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
[[ $words[CURRENT-1] == --set ]] && ending=(-S '')
choices=(${choices/$'\t'/:})
_describe canyon-render choices "${ending[@]}"
[[ $words[CURRENT-1] == --(set|preset|view|device) ]] || _files
