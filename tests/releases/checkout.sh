# Each release, and its commit.
declare -A RELEASES=([1.0.0]=620bc23)

# Prints the folder with a release's source, and unpacks it there if it is missing.
check_out() {
    local folder="$PWD/build/releases/$1"
    if [ ! -d "$folder" ]; then
        mkdir -p "$folder.new"
        git archive "${RELEASES[$1]}" | tar -x -C "$folder.new" && mv "$folder.new" "$folder"
    fi
    echo "$folder"
}
