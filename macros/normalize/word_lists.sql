{#
    The seed dedupe_words and the setting `extra_words`, as {list: {word: what it means}}. They are
    read as a model compiles, since the words go into regexes, and an engine compiles a regex once
    only if it is a constant.
#}
{% macro word_lists() %}
    {% set seed = ref('contact_dedupe', 'dedupe_words') %}
    {% set lists = {} %}
    {% if execute and load_relation(seed) %}
        {% for list, word, means in run_query('select list, word, means from ' ~ contact_dedupe.lookup('words') ~ ' as words').rows %}
            {% do lists.setdefault(list, {}).update({word | lower: means}) %}
        {% endfor %}
        {% if contact_dedupe.setting('extra_words') %}
            {% set known = run_query('select distinct list from ' ~ seed).columns[0].values() %}
            {% for problem in contact_dedupe.unknown_names(lists, known, 'a list of `extra_words`') %} {% do contact_dedupe.stop(problem) %} {% endfor %}
        {% endif %}
    {# `dbt compile` and `dbt docs generate` may come before the first build, and write no table. #}
    {% elif execute and flags.WHICH not in ('compile', 'generate') %}
        {% do contact_dedupe.stop('the seed dedupe_words is not loaded. Run `dbt seed` first, or `dbt build`.') %}
    {% endif %}
    {{ return(lists) }}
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
