{#
    The columns of the contacts input that matching does not read. Each has its `name`, its `sql`, the
    `rule` that makes one value of a person's several, and what it `says` of mailing: `opt_out`, `consent` or none.
    A workspace gives `labels`, as its columns are numbered.
#}
{% macro own_columns(words) %}
    {% set spellings = contact_dedupe.input_spellings('contacts') %}
    {% set read = contact_dedupe.find_columns('contacts', spellings).values() | list %}
    {% set labels = (contact_dedupe.setting('contacts') or {}).get('labels') %}
    {% set rules, opt_outs = {}, contact_dedupe.setting('opt_out_columns') %}
    {% for name, rule in contact_dedupe.setting('own_columns').items() %}
        {% do rules.update({contact_dedupe.label_of(name): rule}) %}
    {% endfor %}
    {% set named = {} %}
    {% for name, answer in (opt_outs or {}).items() %}
        {% do named.update({contact_dedupe.label_of(name): 'opt_out' if answer else 'consent'}) %}
    {% endfor %}

    {% set identifiers = contact_dedupe.own_ids().values() | map(attribute='label') | list %}
    {% set patterns = {} %}
    {% for lists in [['opt_out'], ['consent'], ['companion', 'relation']] %}
        {% do patterns.update({lists[0]: '(^| )(' ~ contact_dedupe.any_of(words, *lists) ~ ')'}) %}
    {% endfor %}
    {% set found = [] %}
    {% for name, column in contact_dedupe.present_columns('contacts').items()
        if (name in labels if labels is not none else name | lower not in spellings and contact_dedupe.read_column(column) not in read) %}
        {% set label = contact_dedupe.label_of(labels[name] if labels is not none else name) %}
        {% set meanings = [] %}
        {% for list in ['opt_out', 'consent']
            if modules.re.search(patterns[list] ~ '( |$)', label)
            and not modules.re.search(patterns.companion ~ ' ', label) %}
            {% do meanings.append(list) %}
        {% endfor %}
        {% set meaning = named.get(label) or (meanings + [none])[0] %}
        {% set is_ordered = column.is_number() or modules.re.match('(?i)date(time)?$|timestamp|(tiny|u?[a-z]*)int', column.dtype) %}
        {% do found.append({
            'name': name,
            'label': label,
            'is_typed': is_ordered,
            'sql': adapter.quote(name),
            'text': contact_dedupe.as_text(contact_dedupe.read_column(column)),
            'rule': rules.get(label) or {'opt_out': 'any', 'consent': 'all'}.get(meaning) or rules.get('*', 'list'),
            'has_rule': label in rules or '*' in rules,
            'is_identifier': label in identifiers,
            'says': meaning if opt_outs is none or label in named else none,
        }) %}
    {% endfor %}

    {% set known = found | map(attribute='label') | list %}
    {% for label in (rules | list + named | list + identifiers) if execute and label != '*' and label not in known and flags.WHICH not in ('compile', 'generate') %}
        {% do contact_dedupe.stop(
            '`own_columns`, `opt_out_columns` or `identifiers` names "' ~ label ~ '", which is not among the columns that matching leaves alone: '
            ~ (known | join(', ') or 'there are none') ~ '.'
            ~ (' If it was read as the contact_id, add --column "' ~ label ~ '=ignore".' if labels is not none and label in identifiers else '')
        ) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{# Own columns are not staged, so they are read from the input, with this as the contact_id. #}
{% macro id_beside_own_columns() %}
    {{ return(contact_dedupe.qualified_id(contact_dedupe.find_columns('contacts', contact_dedupe.input_spellings('contacts')))) }}
{% endmacro %}


{# A column's name as lower-case words: DoNotMail__c gives "do not mail c". #}
{% macro label_of(name) %}
    {% set spaced = modules.re.sub('(?<=[a-z])(?=[A-Z])', ' ', name | string) %}
    {{ return(name if name == '*' else modules.re.sub('[\\W_]+', ' ', spaced) | trim | lower) }}
{% endmacro %}


{# A window over a person's rows: whether this row's value is the one. Text is ordered as a number or a date where it is one. #}
{% macro is_kept_by_rule(column, number, words) -%}
    {%- set text = 'text_' ~ number -%}
    {%- set direction = ' asc nulls last' if column.rule in ('min', 'all') else ' desc nulls last' -%}
    {%- set keys = ['changed_at'] if column.rule == 'newest'
        else [contact_dedupe.is_yes(column, text, words)] if column.rule in ('any', 'all')
        else ['value_' ~ number] if column.is_typed
        else [contact_dedupe.parse_amount(text, contact_dedupe.regex_like(text, ',[0-9]{1,2}[^0-9.,]*$')), contact_dedupe.parse_timestamp(text), text] -%}
    row_number() over (
        partition by cluster_id order by {{ text }} is null, {{ keys | join(direction ~ ', ') }}{{ direction }}, contact_key desc
    ) = 1
{%- endmacro %}


{# An answer in doubt counts against mailing: a remark is an opt-out, but only a yes or a date is consent. #}
{% macro is_yes(column, text, words) -%}
    {%- set answer = contact_dedupe.unicode_lower(contact_dedupe.regex_replace(text, '[ ./_-]')) -%}
    {%- if column.says == 'consent' -%}
        {{ contact_dedupe.regex_like(answer, '^(' ~ contact_dedupe.any_of(words, 'yes') ~ ')$|^0*[1-9]') }}
    {%- else -%}
        (not {{ contact_dedupe.regex_like(answer, '^(' ~ contact_dedupe.any_of(words, 'no') ~ '|0*)$') }})
    {%- endif -%}
{%- endmacro %}


{# Whether the name or street of a staged `contact` has a word of `lists`, or a sign of a death. #}
{% macro has_remark(contact, words, lists=['dead', 'opt_out_in_a_name']) -%}
    {%- set columns = [] -%}
    {%- for field in ['gender', 'address1', 'address2'] + contact_dedupe.name_fields() %}{% do columns.append(contact ~ '.' ~ field) %}{% endfor -%}
    {{ contact_dedupe.regex_like(
        'replace(' ~ contact_dedupe.unicode_lower(contact_dedupe.concat_ws(' ', columns)) ~ ", " ~ contact_dedupe.text_literal("'") ~ ", '')",
        '(^|[^a-z])(' ~ contact_dedupe.any_of(words, *lists) ~ ')([^a-z]|$)|[(]estate[)]|†'
    ) }}
{%- endmacro %}


{# An amount as people write it: $1,200.50, (20) or, with `has_decimal_comma`, 1.200,50 €. Null if it is none. #}
{% macro parse_amount(text, has_decimal_comma) -%}
    {%- set bare = contact_dedupe.regex_rewrite(text, [
        ("[ '$£€¥\u00a0\u202f]|^[A-Z]{3} ?|^R[$]| ?[A-Z]{3}$", ''), ('^[(](.*)[)]$', '-\\1'),
    ]) -%}
    case
        {%- for point, thousands in ['.,', ',.'] %}
        when {{ 'not ' if loop.first }}{{ has_decimal_comma }} and {{ contact_dedupe.regex_like(
            bare, '^[+-]?(([0-9]{1,20}|[0-9]{1,3}([' ~ thousands ~ '][0-9]{3}){1,5})([' ~ point ~ '][0-9]{0,' ~ (6 if loop.first else 2) ~ '})?|[' ~ point ~ '][0-9]{1,6})$'
        ) }}
            then {{ contact_dedupe.as_decimal('replace(replace(' ~ bare ~ ", '" ~ thousands ~ "', ''), ',', '.')", 28, 6) }}
        {%- endfor %}
    end
{%- endmacro %}


{# Pre-hook: a total must not pass over what it cannot read. It also says which columns have no rule. #}
{% macro check_own_columns() %}
    {% if not execute or not contact_dedupe.setting('contacts') %} {{ return('') }} {% endif %}
    {% set columns = contact_dedupe.own_columns(contact_dedupe.word_lists()) %}
    {% for column in columns if column.rule == 'sum' and not column.is_typed %}
        {% set unread %}
            select value from (
                select {{ column.text }} as value, {{ contact_dedupe.has_decimal_comma(column.text) }} as has_decimal_comma
                from {{ contact_dedupe.input_relation('contacts') }}
            ) as amounts
            where trim(value) <> '' and {{ contact_dedupe.parse_amount('value', 'has_decimal_comma') }} is null
        {% endset %}
        {% do contact_dedupe.stop_if_any(
            unread, '`own_columns` sums "' ~ column.label ~ '", which holds what is no number, or numbers in two styles. Correct it, or choose another rule.'
        ) %}
        {% set in_doubt %}
            select min(currency) as one_currency, max(currency) as another, max(case when is_ambiguous then value end) as amount
            from (
                select
                    {{ column.text }} as value,
                    {{ contact_dedupe.regex_extract(column.text, '(R?[$]|[£€¥]|[A-Z]{3})') }} as currency,
                    {{ contact_dedupe.regex_like(column.text, '^[^0-9]*[1-9][0-9]{0,2}[.][0-9]{3}[^0-9.,]*$') }} as is_ambiguous,
                    {{ contact_dedupe.regex_like(column.text, '[.,]([0-9]{1,2}|[0-9]{4,})[^0-9]*$|(^|[^0-9])0[.]|[.].*[.]') }} as shows_the_style
                from {{ contact_dedupe.input_relation('contacts') }}
            ) as amounts
            having min(currency) <> max(currency) or ({{ dbt.bool_or('is_ambiguous') }} and not {{ dbt.bool_or('shows_the_style') }})
        {% endset %}
        {% do contact_dedupe.stop_if_any(
            in_doubt, '`own_columns` sums "' ~ column.label ~ '", which has two currencies, or only amounts such as 1.200 that can be read in two ways. Write them alike.'
        ) %}
    {% endfor %}
    {% for wording, labels in [
        ("Where a person's rows differ, these show every value. The setting `own_columns` can add them up or choose one",
            columns | selectattr('rule', 'eq', 'list') | rejectattr('has_rule')),
        ('Whoever has opted out in one of these, on any of their rows, is left off the mailing list', columns | selectattr('says')),
    ] %}
        {% set labels = labels | map(attribute='label') | select | list %}
        {% do log('contact_dedupe: ' ~ wording ~ ': ' ~ labels | join(', ') ~ '.', info=true) if labels %}
    {% endfor %}
    {{ return('') }}
{% endmacro %}


{# A window: whether any value of the column ends as 12,50 does, or is written 1.200.000. #}
{% macro has_decimal_comma(text) -%}
    coalesce({{ dbt.bool_or(contact_dedupe.regex_like(text, ',[0-9]{1,2}[^0-9.,]*$|[.][0-9]{3}[.]')) }} over (), false)
{%- endmacro %}


{% macro own_columns_problems(name, rules) %}
    {% if rules is not mapping %} {{ return([contact_dedupe.must_be(name, 'a dict such as {amount: sum}', rules)]) }} {% endif %}
    {% set problems = [] %}
    {% for column, rule in rules.items() %}
        {% do problems.extend(contact_dedupe.choice_problems(
            name ~ '.' ~ column, rule, ['sum', 'min', 'max', 'any', 'all', 'newest', 'list', 'ignore']
        )) %}
    {% endfor %}
    {{ return(problems) }}
{% endmacro %}


{% macro answers_problems(name, answers) %}
    {% set is_right = answers is mapping and not answers.values() | reject('boolean') | list %}
    {{ return([] if is_right else [contact_dedupe.must_be(name, 'a dict of columns and the answer that opts out, such as {Mailable: no}', answers)]) }}
{% endmacro %}
