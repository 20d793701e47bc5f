{% macro check_settings() %}
    {% if contact_dedupe.is_self_check() %} {{ return('') }} {% endif %}
    {% set problems = contact_dedupe.settings_problems(contact_dedupe.written_settings()) %}
    {% for name in ['dedupe', 'dedupe_trial'] if var(name, none) is not none and var(name) is not mapping %}
        {% do problems.append(contact_dedupe.must_be(name, 'a dict of settings, such as {survivor: oldest}', var(name))) %}
    {% endfor %}
    {% if problems %}
        {% do contact_dedupe.stop(problems | join(' ')) %}
    {% endif %}
{% endmacro %}


{% macro settings_problems(written) %}
    {% set declared = contact_dedupe.declared_settings() %}
    {% set problems = contact_dedupe.unknown_names(written, declared, 'a setting') %}
    {% for name, value in written.items() if name in declared %}
        {% do problems.extend(contact_dedupe.value_problems(name, value)) %}
    {% endfor %}
    {{ return(problems or contact_dedupe.clashes_with_crm(written)) }}
{% endmacro %}


{# What is wrong with one setting, as a list of sentences. #}
{% macro value_problems(name, value) %}
    {% set default, type, _ = contact_dedupe.declared_settings()[name] %}
    {% set arguments = {'is': type} if type is string else dict(type) %}
    {% if arguments.pop('may_be_null', default is none) and value is none %} {{ return([]) }} {% endif %}
    {{ return(contact_dedupe[arguments.pop('is') ~ '_problems'](name, value, **arguments)) }}
{% endmacro %}


{% macro boolean_problems(name, value) %}
    {{ return([] if value is boolean else [contact_dedupe.must_be(name, 'true or false', value)]) }}
{% endmacro %}


{% macro text_problems(name, value) %}
    {{ return([] if value is string and value else [contact_dedupe.must_be(name, 'text, in quotes if it is a word such as no', value)]) }}
{% endmacro %}


{% macro choice_problems(name, value, among) %}
    {{ return([] if value in among else [contact_dedupe.must_be(name, among | join(' or '), value)]) }}
{% endmacro %}


{% macro qualifiers_problems(name, value) %}
    {% set is_right = value in [[], ['source'], ['tenant_id'], ['source', 'tenant_id'], ['tenant_id', 'source']] %}
    {{ return([] if is_right else [contact_dedupe.must_be(name, '[source], [tenant_id] or a list of both', value)]) }}
{% endmacro %}


{% macro shares_problems(name, value) %}
    {% set is_right = contact_dedupe.is_list(value) and value and value | select('number') | select('ge', 0) | select('le', 1) | list == value %}
    {{ return([] if is_right else [contact_dedupe.must_be(name, 'a list of numbers from 0 to 1', value)]) }}
{% endmacro %}


{% macro number_problems(name, value, least=0, most=none, is_whole=false) %}
    {% if value is number and value is not boolean and least <= value <= (most or 1e15) and (value is integer or not is_whole) %}
        {{ return([]) }}
    {% endif %}
    {% set range = 'of ' ~ least ~ ' or more' if most is none else 'from ' ~ least ~ ' to ' ~ most %}
    {{ return([contact_dedupe.must_be(name, ('a whole number ' if is_whole else 'a number ') ~ range, value)]) }}
{% endmacro %}


{% macro score_weights_problems(name, weights) %}
    {% if weights is not mapping %}
        {{ return([contact_dedupe.must_be(name, 'a dict such as {city: 10}', weights)]) }}
    {% endif %}
    {% set defaults = contact_dedupe.declared_settings()[name][0] %}
    {% set problems = contact_dedupe.unknown_names(weights, defaults, 'a field of `' ~ name ~ '`') %}
    {% for field, weight in weights.items() %}
        {% do problems.extend(contact_dedupe.number_problems(name ~ '.' ~ field, weight)) %}
    {% endfor %}
    {% if not problems and dict(defaults, **weights).values() | sum == 0 %}
        {% do problems.append(contact_dedupe.must_be(name, 'above 0 for at least one field', weights)) %}
    {% endif %}
    {{ return(problems) }}
{% endmacro %}


{% macro rows_problems(name, rows) %}
    {% set text_columns, _, typed_columns = contact_dedupe.lookup_columns(name.removeprefix('extra_')) %}
    {% set columns = text_columns + typed_columns | list %}
    {% if not contact_dedupe.is_list(rows) or rows | reject('mapping') | list %}
        {{ return([contact_dedupe.must_be(name, 'a list of dicts of ' ~ columns | join(', '), rows)]) }}
    {% endif %}
    {% set choices = {
        'extra_address_abbreviations': {'kind': ['street_type', 'direction', 'other']},
        'extra_common_names': {'kind': ['first', 'last', 'male']},
        'extra_filler_values': {'field': [
            'any', 'name', 'given_name', 'middle_name', 'full_name', 'organization', 'place', 'address', 'zip',
            'birth_date', 'birth_year', 'email', 'email_username', 'numbered_email_username', 'email_domain',
            'phone', 'national_id'
        ]},
    }.get(name, {}) %}
    {% for row in rows %}
        {% set problems = contact_dedupe.unknown_names(row, columns, 'a column of `' ~ name ~ '`') %}
        {% for column in text_columns if row.get(column) is not string and row.get(column) is not integer %}
            {% do problems.append(contact_dedupe.must_be(
                name ~ '.' ~ column, 'text in every row, in quotes if it is a date or a word such as no', row.get(column)
            )) %}
        {% endfor %}
        {% for column, known in choices.items() if not problems %}
            {% do problems.extend(contact_dedupe.unknown_names([row[column] | trim | lower], known, 'a ' ~ column ~ ' of `' ~ name ~ '`')) %}
        {% endfor %}
        {% for column, default in typed_columns.items() if column in row and default is not string %}
            {% set path, value = name ~ '.' ~ column, row[column] %}
            {% do problems.extend(
                contact_dedupe.boolean_problems(path, value) if default is boolean else contact_dedupe.number_problems(path, value, most=1)
            ) %}
        {% endfor %}
        {% if problems %}
            {{ return(problems) }}
        {% endif %}
    {% endfor %}
    {{ return([]) }}
{% endmacro %}


{# The words go into regexes, where a blank one would be found in every value. #}
{% macro words_problems(name, rows) %}
    {% set problems = contact_dedupe.rows_problems(name, rows) %}
    {% for row in (rows if not problems else []) %}
        {% for column, value in row.items()
            if not ((value is string or value is integer) and modules.re.fullmatch('(?![ .])[^][\\\\^$*+?(){}|\\t\\r\\n]+', value | string)) %}
            {% do problems.append(contact_dedupe.must_be(name ~ '.' ~ column, 'a word or a few, without brackets or other symbols', value)) %}
        {% endfor %}
    {% endfor %}
    {{ return(problems) }}
{% endmacro %}
