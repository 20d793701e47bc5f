{#
    The seed dedupe_words and the setting `extra_words`, as {list: {word: what it means}}. They are
    read as a model compiles, since the words go into regexes, and an engine compiles a regex once
    only if it is a constant.
#}
{% macro word_lists() %}
    {% set seed = ref('contact_dedupe', 'dedupe_words') %}
    {% set lists = {} %}
    {% if execute and load_relation(seed) %}
        {% for list, word, means in run_query('select list, word, means from ' ~ seed).rows %}
            {% do lists.setdefault(list, {}).update({word | lower: means}) %}
        {% endfor %}
        {% do contact_dedupe.add_extra_words(lists) if contact_dedupe.setting('extra_words') %}
    {# `dbt compile` and `dbt docs generate` may come before the first build, and write no table. #}
    {% elif execute and flags.WHICH not in ('compile', 'generate') %}
        {% do contact_dedupe.stop('the seed dedupe_words is not loaded. Run `dbt seed` first, or `dbt build`.') %}
    {% endif %}
    {{ return(lists) }}
{% endmacro %}


{# Each word goes in folded, as names and addresses are, and as it was typed, as the user's own columns are. #}
{% macro add_extra_words(lists) %}
    {% set rows, numbered = contact_dedupe.setting('extra_words'), [] %}
    {% for row in rows %} {% do numbered.append([loop.index0, row.word | string]) %} {% endfor %}
    {% set typed = contact_dedupe.rows_of(['place', 'word'], numbered) %}
    {% for place, folded in run_query('select place, ' ~ contact_dedupe.fold_text('word') ~ ' as folded from (' ~ typed ~ ') as typed').rows %}
        {% set row = rows[place | int] %}
        {% for problem in contact_dedupe.unknown_names([row.list], lists, 'a list of `extra_words`') %} {% do contact_dedupe.stop(problem) %} {% endfor %}
        {% set listed = lists[row.list] %}
        {% set means = row.get('means', '') | lower or listed.get(folded) %}
        {% if not means and not listed.values() | reject | list %}
            {% do contact_dedupe.stop('`extra_words` must say what "' ~ row.word ~ '" `means`, as all of the list ' ~ row.list ~ ' do.') %}
        {% endif %}
        {% do listed.update({folded: means, row.word | lower: means}) %}
    {% endfor %}
{% endmacro %}


{# The words of the named lists as regex alternatives, each before any that it begins with. #}
{% macro any_of(words) %}
    {% set listed = [] %}
    {% for list in varargs %} {% do listed.extend(words.get(list, [])) %} {% endfor %}
    {% set escaped = modules.re.sub('[][\\\\^$*+?(){}|]', '\\\\\\g<0>', listed | sort(reverse=true) | join('\n')) %}
    {# Nothing matches `a^`. #}
    {{ return(escaped.replace('\n', '|').replace('.', ' ?') or 'a^') }}
{% endmacro %}


{# SQL for what the word `value` means in any of `lists`, or else `otherwise`. #}
{% macro meaning_of(value, words, lists, otherwise) -%}
    case {{ value }}
        {#- A case needs one `when`, and the lists may be empty. #}
        when null then null
        {%- for list in lists %}{% for word, means in words.get(list, {}) | dictsort if means %}
        when {{ contact_dedupe.text_literal(word) }} then {{ contact_dedupe.text_literal(means) }}
        {%- endfor %}{% endfor %}
        else {{ otherwise }}
    end
{%- endmacro %}
