#include "identity.h"

#include "base/words.h"

char *identity_text(const Job *job, const Rational *time) {
    g_autoptr(GString) words = g_string_new(job->scene->arguments->str);
    const Identity identity = {.job = job, .time = time, .words = words};
    for (const Option *option = option_table; option->name; option++)
        if (option->identify) option->identify(&identity, option);
    return g_utf8_make_valid(words->str, -1);
}

// Returns the words, ready for the option's value.
static GString *append_name(const Identity *identity, const Option *option) {
    g_string_append_printf(identity->words, " --%s ", option->name);
    return identity->words;
}

static const void *field_of(const Identity *identity, const Option *option) {
    return (const char *)identity->job->options + option->field;
}

void identify_time(const Identity *identity, const Option *option) {
    if (identity->time) append_rational(append_name(identity, option), *identity->time);
}

void identify_rate(const Identity *identity, const Option *option) {
    append_rational(append_name(identity, option), identity->job->options->rate);
}

void identify_size(const Identity *identity, const Option *option) {
    Size size = identity->job->size;
    g_string_append_printf(append_name(identity, option), "%dx%d", size.width, size.height);
}

void identify_depth(const Identity *identity, const Option *option) {
    if (identity->job->options->depth == 16) identify_integer(identity, option);
}

void identify_flag(const Identity *identity, const Option *option) {
    if (*(const bool *)field_of(identity, option))
        g_string_append_printf(identity->words, " --%s", option->name);
}

void identify_text(const Identity *identity, const Option *option) {
    const char *text = *(const char *const *)field_of(identity, option);
    if (text) append_shell_word(append_name(identity, option), text);
}

void identify_each(const Identity *identity, const Option *option) {
    const GPtrArray *texts = *(GPtrArray *const *)field_of(identity, option);
    for (guint i = 0; i < texts->len; i++) append_shell_word(append_name(identity, option), texts->pdata[i]);
}

void identify_integer(const Identity *identity, const Option *option) {
    int value = *(const int *)field_of(identity, option);
    if (value >= 0) g_string_append_printf(append_name(identity, option), "%d", value);
}

void identify_choices(const Identity *identity, const Option *option G_GNUC_UNUSED) {
    choices_append_arguments(identity->words, identity->job->scene->choices);
}

void identify_through_scene(const Identity *identity G_GNUC_UNUSED, const Option *option G_GNUC_UNUSED) {}
