{% macro must_be(name, expected, value) %}
    {% set shown = 'missing' if value is none else value | lower if value is boolean else '"' ~ value ~ '"' if value is string else value | string %}
    {{ return('`' ~ name ~ '` must be ' ~ expected ~ ', but it is ' ~ shown | truncate(200) ~ '.') }}
{% endmacro %}


{# A sentence for each of `names` that is not among `known`, with the nearest one that is. #}
{% macro unknown_names(names, known, what) %}
    {% set problems = [] %}
    {% set known = known | list %}
    {% for name in names if name not in known %}
        {% set advice = 'Choose from: ' ~ known | join(', ') ~ '.' if known | length <= 6
            else 'Did you mean `' ~ contact_dedupe.nearest_name(name, known) ~ '`?' %}
        {% do problems.append('`' ~ name ~ '` is not ' ~ what ~ '. ' ~ advice) %}
    {% endfor %}
    {{ return(problems) }}
{% endmacro %}


{# By the share of letter pairs in common, which also finds words in another order. #}
{% macro nearest_name(name, known) %}
    {% set written = '_' ~ name | lower ~ '_' %}
    {% set pairs = set(zip(written, written[1:])) %}
    {% set scores = [] %}
    {% for candidate in known %}
        {% set its_pairs = set(zip('_' ~ candidate, candidate ~ '_')) %}
        {% do scores.append((pairs.intersection(its_pairs) | length / pairs.union(its_pairs) | length, candidate)) %}
    {% endfor %}
    {{ return((scores | max)[1]) }}
{% endmacro %}


{% macro is_list(value) %}
    {{ return(value is sequence and value is not string and value is not mapping) }}
{% endmacro %}
