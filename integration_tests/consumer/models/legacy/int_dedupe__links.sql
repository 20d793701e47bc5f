-- The package has a model of this name too.
select '{{ setting('survivor') }}' as owner
