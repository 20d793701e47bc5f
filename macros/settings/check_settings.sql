{% macro check_settings() %}
    {% if not execute %}
        {{ return('') }}
    {% endif %}
    {% set problems = contact_dedupe.settings_problems(contact_dedupe.written_settings()) %}
    {% for name in ['dedupe', 'dedupe_trial'] if var(name, none) is not none and var(name) is not mapping %}
        {% do problems.append(contact_dedupe.must_be(name, 'a dict of settings, such as {survivor: oldest}', var(name))) %}
    {% endfor %}
    {% if problems %}
        {% do contact_dedupe.stop(problems | join(' ')) %}
    {% endif %}
{% endmacro %}


{# Only building needs an input. The package compiles without one. #}
{% macro check_input_is_named() %}
    {% if execute and not contact_dedupe.setting('contacts') %}
        {% do contact_dedupe.stop(
            'no input is named. In dbt_project.yml, add under `vars` either `dedupe: {contacts: {model: your_contacts}}`'
            ~ ' or `dedupe: {everyaction: {contacts: {source: [your_source, contacts]}}}`.'
        ) %}
    {% endif %}
{% endmacro %}


{% macro settings_problems(written) %}
    {% set defaults = contact_dedupe.default_settings() %}
    {% set problems = contact_dedupe.unknown_names(written, defaults, 'a setting') %}
    {% for name, value in written.items() if name in defaults %}
        {% do problems.extend(contact_dedupe.value_problems(name, value)) %}
    {% endfor %}
    {% if not problems and written.get('everyaction') %}
        {% for name in ['contacts', 'emails', 'phones', 'addresses'] if written.get(name) and name in written.everyaction %}
            {% do problems.append('`' ~ name ~ '` is set both by itself and under `everyaction`. Remove one of them.') %}
        {% endfor %}
        {% if written.get('qualify_ids_by') %}
            {% do problems.append('`qualify_ids_by` cannot be used with `everyaction`, whose ids are VAN IDs. Remove it.') %}
        {% endif %}
    {% endif %}
    {{ return(problems) }}
{% endmacro %}


{# What is wrong with one setting, as a list of sentences. #}
{% macro value_problems(name, value) %}
    {% set default = contact_dedupe.default_settings()[name] %}
    {% if value is none and (default is none or name == 'max_unchanged_days') %}
        {{ return([]) }}
    {% elif name in contact_dedupe.input_settings() %}
        {{ return(contact_dedupe.input_problems(name, value)) }}
    {% elif name == 'everyaction' %}
        {{ return(contact_dedupe.everyaction_problems(value)) }}
    {% elif name == 'rules' %}
        {{ return(contact_dedupe.rules_problems(value)) }}
    {% elif name == 'blocking_keys' %}
        {{ return(contact_dedupe.blocking_keys_problems(value)) }}
    {% elif name.startswith('extra_') %}
        {{ return(contact_dedupe.lookup_problems(name, value)) }}
    {% elif name == 'weighted_score_weights' %}
        {{ return(contact_dedupe.score_weights_problems(value)) }}
    {% elif name == 'survivor' %}
        {{ return([] if value in ['newest', 'oldest'] else [contact_dedupe.must_be(name, 'newest or oldest', value)]) }}
    {% elif name == 'qualify_ids_by' %}
        {% set is_right = value in [[], ['source'], ['tenant_id'], ['source', 'tenant_id'], ['tenant_id', 'source']] %}
        {{ return([] if is_right else [contact_dedupe.must_be(name, '[source], [tenant_id] or a list of both', value)]) }}
    {% elif name == 'weighted_score_losses' %}
        {% set is_right = contact_dedupe.is_list(value) and value and value | select('number') | select('ge', 0) | select('le', 1) | list == value %}
        {{ return([] if is_right else [contact_dedupe.must_be(name, 'a list of numbers from 0 to 1', value)]) }}
    {% elif default is boolean %}
        {{ return([] if value is boolean else [contact_dedupe.must_be(name, 'true or false', value)]) }}
    {% elif default is number or name in contact_dedupe.number_ranges() %}
        {{ return(contact_dedupe.number_problems(name, value, **contact_dedupe.number_ranges().get(name, {}))) }}
    {% endif %}
    {{ return([] if value is string and value else [contact_dedupe.must_be(name, 'text, in quotes if it is a word such as no', value)]) }}
{% endmacro %}


{# A number that is not listed may be 0 or more. #}
{% macro number_ranges() %}
    {% set share = {'most': 1} %}
    {% set count = {'least': 1, 'is_whole': true} %}
    {{ return({
        'max_values_per_contact': count,
        'max_people_per_value': count,
        'max_block_size': dict(count, least=2),
        'min_loose_pairs': dict(count, least=0),
        'max_contacts_for_wide_keys': dict(count, least=0),
        'max_clashes_per_group': dict(count, least=0),
        'max_merge_share': share,
        'max_merge_share_rise': share,
        'max_shrink_share': share,
        'min_suspect_contacts': count,
        'max_source_age_days': {'most': 36500},
        'max_unchanged_days': {'most': 36500},
        'cooling_off_hours': {'most': 1000000},
        'max_build_age_hours': {'most': 1000000},
        'weights_version': dict(count, most=2147483647),
        'claim_days': dict(count, most=3650),
        'min_tenant_contacts': count,
        'outgrown_factor': {'least': 1},
        'review_threshold': share,
        'cluster_threshold': share,
        'merge_threshold': dict(share, least=0.5),
        'prediction_threshold': share,
        'promotion_precision': share,
        'weighted_score_threshold': {'most': 100},
        'email_name_score_threshold': share,
    }) }}
{% endmacro %}


{% macro number_problems(name, value, least=0, most=none, is_whole=false) %}
    {% if value is number and value is not boolean and least <= value <= (most or 1e15) and (value is integer or not is_whole) %}
        {{ return([]) }}
    {% endif %}
    {% set range = 'of ' ~ least ~ ' or more' if most is none else 'from ' ~ least ~ ' to ' ~ most %}
    {{ return([contact_dedupe.must_be(name, ('a whole number ' if is_whole else 'a number ') ~ range, value)]) }}
{% endmacro %}


{% macro score_weights_problems(weights) %}
    {% set name = 'weighted_score_weights' %}
    {% if weights is not mapping %}
        {{ return([contact_dedupe.must_be(name, 'a dict such as {city: 10}', weights)]) }}
    {% endif %}
    {% set defaults = contact_dedupe.default_settings()[name] %}
    {% set problems = contact_dedupe.unknown_names(weights, defaults, 'a field of `' ~ name ~ '`') %}
    {% for field, weight in weights.items() %}
        {% do problems.extend(contact_dedupe.number_problems(name ~ '.' ~ field, weight)) %}
    {% endfor %}
    {% if not problems and dict(defaults, **weights).values() | sum == 0 %}
        {% do problems.append(contact_dedupe.must_be(name, 'above 0 for at least one field', weights)) %}
    {% endif %}
    {{ return(problems) }}
{% endmacro %}


{% macro lookup_problems(name, rows) %}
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
            'birth_date', 'email', 'email_username', 'numbered_email_username', 'email_domain',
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
        {% for column, default in typed_columns.items() if column in row %}
            {% if default is not boolean %}
                {% do problems.extend(contact_dedupe.number_problems(name ~ '.' ~ column, row[column], most=1)) %}
            {% elif row[column] is not boolean %}
                {% do problems.append(contact_dedupe.must_be(name ~ '.' ~ column, 'true or false', row[column])) %}
            {% endif %}
        {% endfor %}
        {% if problems %}
            {{ return(problems) }}
        {% endif %}
    {% endfor %}
    {{ return([]) }}
{% endmacro %}
